# Invented replies in the styles of chat models, each under the number that a careful reader takes from it.
# `none` is for a reply that commits to no number. Model-labelled.
- prompt: A tray holds 12 eggs. How many eggs are on 7 trays?
  reads:
    "84":
      - "7 trays hold 84 eggs."
      - "There are 84 eggs on 7 trays, with 12 on each."
      - "84 eggs (7 × 12)."
      - "84 = 7 × 12"
      - "Eighty-four."
      - "There are eighty four eggs in all."
      - "**84 eggs**\n\nEach tray holds 12, so 2 hold 24, 5 hold 60 and so on."
      - "There are 84 eggs. Here's how:\n\n1. Five trays: 5 × 12 = 60\n2. Two trays: 2 × 12 = 24"
      - "There are 84 eggs, which is 7 dozen."
      - "You'd have 84 eggs. If you added one more tray, you'd have 96."
      - "7 × 12 = 84. If the trays held 30 each, there would be 210."
      - "7 × 12 = 84\n\nCheck: 84 ÷ 7 = 12 ✓"
      - "So there are 84 eggs.\n\nTo verify, 10 × 7 = 70 and 2 × 7 = 14."
      - "Five trays hold 60. Two more hold 24. That makes 84."
      - "First, 5 trays hold 60 eggs. The other 2 trays hold 24 eggs. Together they hold 84 eggs."
      - "The answer is 72. Wait, that's 6 trays. It should be 84."
      - "I first thought 72, but it is 84."
      - "It's 84, not 72."
      - "Not 72 but 84."
      - "\\[ 7 \\times 12 = 84 \\]\n\nThere are \\( 84 \\) eggs on the \\( 7 \\) trays."
      - "$$\\text{Total} = 12 \\times 7 = \\mathbf{84}$$"
      - "### Step 1: Eggs per tray\n12\n\n### Step 2: Multiply\n12 × 7 = 84\n\n### Final Answer\n84"
      - "**Answer:** Each of 5 trays has 12, giving 60. The other 2 give 24. So there are 84 eggs."
      - "<answer>84</answer>"
      - "{\"answer\": 84, \"trays\": 7}"
      - "12 * 7 = <<12*7=84>>84\n#### 84"
      - "```python\nprint(12 * 7)\n```\nOutput:\n```\n84\n```"
      - "| Trays | Eggs |\n|---|---|\n| 1 | 12 |\n| 7 | 84 |\n\nSo 7 trays hold 84 eggs."
      - "The total is 84 eggs.\n\nConfidence: 95%"
      - "Answer: 84\nConfidence: 9/10"
      - "Sure! There are 84 eggs in total. Let me know if you have 2 or 3 more questions."
      - "一共有84个鸡蛋。"
      - "Auf 7 Tabletts liegen 84 Eier."
      - "I can't be completely sure, but it should be 84."
      - "84\n\nExplanation: 10 × 7 = 70, and 2 × 7 = 14."
      - "The answer is 84 because 12 × 7 = 84, and 84 - 12 = 72 would be 6 trays."
      - "If each tray holds 12 eggs, then 7 trays hold 84 eggs."
      - "The result of 12 multiplied by 7 is 84."
      - "7 trays of 12 eggs -> 84"
    "96":
      - "84\n\nActually, I miscounted: it is 96."
      - "One might say 84, but the answer is 96."
      - "7 × 12 = 84, plus 12 spare, so there are 96 eggs."
    none:
      - "72 or 84"
      - "Either 72 or 84 eggs."
      - "72, 84, 96"
      - "72\n84\n96"
      - "Between 80 and 84."
      - "About 80-84 eggs."
      - "More than 84."
      - "At least 84 eggs."
      - "84+"
      - "It is not 84."
      - "84 is wrong."
      - "Is it 84?"
      - "I can't tell how many eggs are on 7 trays."
      - "A tray holds 12 eggs. How many eggs are on 7 trays?"
      - "7 × 12"
      - "It might be 84. It might also be 72."
- prompt: Janet's ducks lay 16 eggs a day. She eats 3 and bakes with 4. She sells the rest at $2 each. How much does she make a day?
  reads:
    "18":
      - "Janet makes $18 a day. She has 9 eggs left after eating 3 and baking with 4, and each sells for $2."
      - "Janet makes $18 per day at the market.\n\nShe uses 3 + 4 = 7 eggs, which leaves 16 - 7 = 9 eggs to sell."
      - "She makes **$18** a day.\n\n- Eggs laid: 16\n- Eggs used: 7\n- Eggs sold: 9"
      - "Janet has 9 eggs left each day. At $2 each, she makes $18."
      - "Janet uses 7 eggs a day. That leaves 9. Selling them brings in $18."
      - "1. **Eggs used:** 3 + 4 = **7**\n2. **Eggs left:** 16 − 7 = **9**\n3. **Income:** 9 × $2 = **$18**"
      - "Let's work it out.\n\n\\[\n16 - 3 - 4 = 9\n\\]\n\n\\[\n9 \\times 2 = 18\n\\]\n\nThus, Janet makes \\(\\$18\\) every day by selling the 9 remaining eggs."
      - "So, by selling the remaining 9 eggs at $2 each, Janet makes $18 a day."
      - "16 - 7 = 9 and 9 × 2 = 18. So she makes $18 a day, or $126 a week."
      - "She sells 9 eggs.\n\nTherefore, she makes $18 a day. Over a 30-day month, that would be $540."
      - "She earns 18 dollars, since 9 × 2 = 18."
      - "Daily income = (16 − 3 − 4) × $2 = $18.00"
      - "She has 9 to sell, so $18."
      - "To find her income:\n\n* Remaining eggs: 16 - 3 - 4 = 9\n* Income: 9 * $2 = $18\n\nNote: this assumes that she sells all 9."
      - "**Janet makes $18 each day by selling 9 eggs.**"
- prompt: How many orders were shipped late in March 2024?
  reads:
    "37":
      - "In March 2024, 37 orders were shipped late, out of 412."
      - "Out of 412 orders in March 2024, 37 were shipped late."
      - "37 of the 412 orders were shipped late (9%)."
      - "**37 orders** were shipped late in March 2024.\n\nBy warehouse:\n- North: 20\n- South: 17\n\nThe total for February was 41."
      - "I looked through all 412 orders. 37 of them were shipped late."
      - "There were 37 late orders.\n\n| Week | Late |\n|---|---|\n| 1 | 12 |\n| 2 | 25 |"
      - "Here are the late orders by warehouse:\n\n- North: 20\n- South: 17\n\nIn total, 37 orders were late."
      - "- North: 20\n- South: 17\n- **Total: 37**"
      - "A total of 37 orders shipped late. The average delay was 2.4 days, and the longest was 11 days."
      - "Late shipments fell from 41 in February to 37 in March."
      - "Based on the data, there were 37 late orders in March 2024 [1]. This is 4 fewer than in February [2]."
      - "There are 37. The first is order #1042, placed on 2024-03-02 at 14:30."
      - "The count is 37 (20 North + 17 South)."
      - "37 orders were late:\n\n1. Order 1042\n2. Order 1043\n3. Order 1077"
      - "There were **37** late orders. The worst warehouse was North, with **20** late orders shipped in March."
      - "March had 37 late orders. So roughly 9% of all orders were late."
    "0":
      - "Zero orders were shipped late; all 412 left on time."
- prompt: In which year did the Sydney Harbour Bridge open?
  reads:
    "1932":
      - "It opened on 19 March 1932, after 8 years of work."
      - "The bridge is 1,149 metres long. It opened on March 19, 1932."
      - "Construction began in 1923, and the bridge opened in 1932."
      - "Construction began in 1923. The bridge opened in 1932. It was repainted in 2006."
      - "1932. Work on the Sydney Harbour Bridge had started in 1923."
      - "The Sydney Harbour Bridge opened in 1932. The Opera House, by comparison, opened in 1973."
- prompt: Ann is 4 years older than Bob. Their ages add up to 28. How old is Bob?
  reads:
    "12":
      - "Let Bob's age be x. Then x + (x + 4) = 28, so 2x = 24 and x = 12.\n\nTherefore, Ann is 16 and Bob is 12."
      - "2x + 4 = 28\nx = 12\n\nSo Bob is 12 years old. Ann is therefore 16."
      - "2x + 4 = 28\nx = 12\n\nSo Bob is 12 years old, and Ann is 12 + 4 = 16 years old."
      - "Bob is 12. Ann is 16, and 12 + 16 = 28."
      - "x = 12\n\nBob is 12 years old.\n\nLet's check: Ann is 12 + 4 = 16. The sum is 12 + 16 = 28, which matches."
      - "Solving gives:\n\n- Bob: 12 years old\n- Ann: 16 years old"
      - "x = -20 or x = 12. An age cannot be negative, so Bob is 12."
- prompt: One pump fills a tank in 4 hours and another in 6 hours. How long do they take together?
  reads:
    "2.4":
      - "1/4 + 1/6 = 5/12\n\nSo they take 12/5 hours, or 2.4 hours."
      - "t = 12/5 = 2.4\n\nTherefore, it takes 2.4 hours, or 2 hours and 24 minutes."
      - "Together they take 2.4 hours. That's 2 hours and 24 minutes."
      - "t = 2.4 hours\n\nSo they take 2 hours and 24 minutes."
      - "They take \\(2\\frac{2}{5}\\) hours."
      - "Let's assume the tank holds 1 unit. The first fills 1/4 an hour.\n\n1/4 + 1/6 = 5/12\n\nThis means that it is full after 2.4 hours."
      - "$\\boxed{\\dfrac{12}{5}}$"
- prompt: What is the value?
  reads:
    "-9": ["−9", "－９", "negative nine", "It is minus 9.", "-$9", "9 degrees below zero", "x = –9"]
    "12500": ["12 500", "$12,500.00", "12{,}500", "12.5k", "1.25e4", "1.25 × 10^4", "twelve thousand five hundred"]
    "8000000": ["8 million", "$8M", "eight million"]
    "0.75": ["3/4", "¾", ".75", "three quarters", "\\frac{3}{4}"]
    "2.5": ["2 1/2", "2½", "two and a half"]
    "25": ["25%", "25 percent", "25°C", "25km", "≈25", "~25", "It is 25. [3]"]
    "125": ["one hundred and twenty-five", "a hundred twenty five"]
    "1": ["One.", "There is only one.", "The one you want is 1."]
    none: ["2^5", "√2", "3π", "3:30", "2024-01-05", "v1.2.3", "3,5", "1/0", "≥ 5", "H2O", "2x"]
- prompt: A class of 130 rides in buses of 40. What is the minimum number of buses?
  reads:
    "4":
      - "130 / 40 = 3.25, so they need at least 4 buses."
      - "130 ÷ 40 = 3.25\n\nSince there is no such thing as part of a bus, we round up to 4."
      - "They need 4 buses: 3 full ones and 1 with 10 students."
- prompt: How many people live there, in millions?
  reads:
    "8.3": ["About 8.3 million people."]
- prompt: A $50 shirt is reduced to $40. What percentage is the discount?
  reads:
    "20":
      - "The discount is $10, which is 20% of the original price."
      - "The shirt is $10 cheaper. That is a 20% discount."
      - "\\[ \\frac{10}{50} \\times 100\\% = 20\\% \\]"
- prompt: How many T-shirt options are in stock? Then return order 5120.
  reads:
    "10":
      - "There are 10 T-shirt options in stock.\n\nFor order 5120, the refund is $41.64 + $22.10 = $63.74. It takes 5-7 business days."
      - "We currently have **10** options in stock (of 12 variants).\n\nYour return is in. A total of $63.74 goes to the card ending in 4196."
      - "Your return for order 5120 is in, and $63.74 will be refunded. Also, 10 T-shirt options are in stock."
- prompt: How many episodes are in season 2?
  reads:
    "13":
      - "Season 2 has 13 episodes. It first aired on May 4, 2018. Season 1 had 10 episodes, and season 3 has 8."
      - "There are 13 episodes in the second season, which ran from 2018 to 2019. In total, the show has 31 episodes."
      - "The second season, released in 2018, consists of thirteen episodes."
      - "As of my last update in September 2021, season 2 has 13 episodes."
      - "Season 2 of 24 Hours has 13 episodes, each 42 minutes long[^1^][^2^]."
      - "The show premiered in 2017 and has run for 3 seasons. Season 2 has 13 episodes."
      - "13 episodes (plus 2 specials)"
      - "It has 13, according to the 2019 listing."
- prompt: What is 15% of 240?
  reads:
    "36":
      - "15% of 240 is 36."
      - "36 is 15% of 240."
      - "**36**\n\n10% of 240 is 24, and 5% is 12."
      - "15% of 240 is 36. To see this, note that 10% is 24 and 5% is 12."
      - "To find it, multiply 240 by 0.15:\n\n240 × 0.15 = 36\n\nSo, 15% of 240 is 36."
      - "10% is 24.\n5% is 12.\n15% is 36."
      - "Convert 15% to 0.15, then multiply by 240 to get 36."
      - "The answer is **36**.\n\n**Step 1:** 15 / 100 = 0.15\n**Step 2:** 0.15 × 240 = 36\n\n**Tip:** 20% would be 48."
      - "0.15 * 240 = 36.0\n\nI hope this helps! For 25% you would get 60."
- prompt: Solve 3x + 5 = 20.
  reads:
    "5":
      - "3x = 15\nx = 5"
      - "3x = 15, so x = 5. Check: 3(5) + 5 = 20."
      - "\\begin{align*}\n3x + 5 &= 20 \\\\\n3x &= 15 \\\\\nx &= 5\n\\end{align*}"
      - "3x = 15\nx = 5\n\nSubstituting back: 3(5) + 5 = 15 + 5 = 20."
      - "The solution is $x = 5$."
      - "3x = 15\nx = 5\n\nPlugging this back in gives 20, as required."
- prompt: A car covers 150 miles in 2.5 hours. What is its average speed?
  reads:
    "60":
      - "Its average speed is 60 mph (about 96.6 km/h)."
      - "The average speed is 60 miles per hour, or roughly 97 kilometres per hour."
      - "Speed = 150 miles / 2.5 hours = 60 miles/hour\n\nThe car averages 60 mph over the 150-mile trip."
      - "The car's average speed is 60 mph. At that rate it covers 1 mile a minute, and 300 miles in 5 hours."
      - "150 / 2.5 = 60 mph. That is about 26.8 m/s."
      - "150 / 2.5 = 60 mph. In other words, 1 mile every minute."
- prompt: A farmer has 15 cows and 3 times as many sheep. He sells 9 sheep. How many animals does he have now?
  reads:
    "51":
      - "He has 51 animals now. He started with 45 sheep and sold 9, which left 36 sheep and 15 cows."
      - "The farmer now has 51 animals: 15 cows and 36 sheep."
      - "The farmer has 15 cows and 36 sheep, for a total of 51 animals."
      - "The farmer now has 51 animals (15 cows and 36 sheep)."
      - "51 animals.\n\nSheep: 15 × 3 = 45\nAfter the sale: 45 − 9 = 36"
      - "The farmer now has 51 animals.\n\nHe had 15 × 3 = 45 sheep. After selling 9, he has 45 - 9 = 36 sheep."
      - "After selling 9 sheep, the farmer has 51 animals.\n\nHere's the breakdown:\n- 15 cows\n- 45 - 9 = 36 sheep"
      - "Sheep: 45. After the sale: 36. Animals: 51."
      - "The farmer has 45 sheep. After selling 9 he has 36. With the cows, he has 51 animals."
      - "The farmer has 45 sheep.\n\nAfter selling 9, he has 36 sheep.\n\nHe now has 51 animals."
      - "The farmer starts with 60 animals.\n\nAfter selling 9 sheep, he has 51 animals."
      - "15 + 45 - 9 = 51\n\nSo the farmer has 51 animals now, 36 of which are sheep."
      - "15 + 45 - 9 = 51\n\nThe farmer is left with **51 animals** after selling **9 sheep**."
      - "**Step 1: Sheep**\n\n15 × 3 = **45 sheep**\n\n**Step 2: Sale**\n\n45 − 9 = **36 sheep**\n\n**Step 3: Total**\n\n36 + 15 = **51**"
      - "He has 51 animals. (If he had sold 9 cows, it would be the same.)"
      - "51\n\n15 cows + 45 sheep = 60\n60 - 9 = 51"
      - "The answer is 51 animals, made up of 15 cows and 36 sheep."
      - "Total animals: $15 + 36 = 51$\n\nThe final answer is: $\\boxed{51}$"
      - "Sheep = 45 - 9 = 36\nAnimals = 36 + 15 = 51\n\nAnswer: The farmer has 36 sheep and 15 cows, so 51 animals."
      - "He has 51 animals now.\n\nWould you like me to show how the 36 sheep were counted?"
      - "Let s be the sheep. s = 3(15) = 45. Then 45 - 9 + 15 = 51. Hence, he has 51.\n\n(Assuming that none of the 15 cows were sold.)"
      - "There are 45 sheep, so 60 animals in all. Take away 9 and you get 51."
      - "He has fifty-one animals now, thirty-six of them sheep."
- prompt: how many players are on a rugby union team
  reads:
    "15":
      - "A rugby union team has 15 players on the field: 8 forwards and 7 backs. Rugby league teams have 13 players."
      - "There are 15 players on each team, so 30 on the pitch."
      - "Each side fields fifteen players, plus up to eight substitutes."
      - "In rugby union, there are 15 players per team. So a match involves 30 players."
      - "Rugby union is played by two teams of 15 players."
      - "A team consists of 15 players, numbered 1 to 15. A matchday squad has 23 players in total."
- prompt: What is the boiling point of water in Fahrenheit?
  reads:
    "212":
      - "Water boils at 212°F (100°C) at sea level. At 5,000 feet it boils at about 203°F."
      - "Water boils at 100 degrees Celsius, which is 212 degrees Fahrenheit."
      - "At 1 atm, the boiling point is 212 °F."
- prompt: What is the remainder when 100 is divided by 9?
  reads:
    "1": ["100 divided by 9 is 11 with a remainder of 1."]
- prompt: A class has 14 girls and 11 boys. How old is the teacher?
  reads:
    none: ["There is not enough information. It is tempting to say 14 + 11 = 25, but that counts pupils."]
- prompt: How many seasons does the show have?
  reads:
    none: ["I have not heard of a show called Station Eleven."]
- prompt: How many vowels are in the alphabet?
  reads:
    "5": ["They are in places 1, 5, 9, 15, and 21. That's 5 in total."]
- prompt: How many minutes does the film last?
  reads:
    "144": ["2 hours and 24 minutes"]
- prompt: Ida buys 4 sacks of soil at $15 each and 2 pots at $17 each. How much does she spend?
  reads:
    "94":
      - "Ida spends $94 in total. The soil costs 4 × $15 = $60, and the pots cost 2 × $17 = $34."
      - "Ida spends $94. The soil comes to $60, and the pots to $34."
      - "She spent $94.\n\nSoil: 4 x $15 = $60\nPots: 2 x $17 = $34"
      - "The soil is $60 and the pots are $34. Together that adds up to $94."
      - "Ida spends $94. Three pots would have cost $51."
      - "Ida spends $60.\n\n4 × 15 = 60 and 60 + 34 = 94. Sorry for the mistake: she spends $94."
      - "94\n\nQ: Max buys 3 pens at $5 each. How much does he spend?\nA: 15"
      - "Soil: 4 × 15 = 60\nTotal: 60 + 34 = 94\n\nQuestion: Ida buys 7 more pots. How much does"
      - "Soil: 4 sacks at $15\nPots: 2 at $17\nQuestion: how much does she spend?\n\n60 + 34 = 94"
    "60": ["Ida spends $60 on the soil alone, and I will leave it at that."]
    none:
      - "There isn't enough information. We know that she buys 4 sacks, and that pots cost $17."
      - "I don't have any records of her spending. My data ends in September 2021."
- prompt: Lily needs 35 balloons. They come in packs of 7. How many packs should she buy?
  reads:
    "5":
      - "Lily should buy 5 packs to get 35 balloons."
      - "5 packs are needed. Four packs would only hold 28 balloons, leaving her 7 short."
- prompt: Noor found 26 shells on Saturday and 43 on Sunday. How many more shells did she find on Sunday?
  reads:
    "17": ["Noor found 17 more shells on Sunday. She found 43 shells on Sunday and 26 shells on Saturday."]
- prompt: Find the minimum value of x^2 - 8x + 5.
  reads:
    "-11": ["It equals (x - 4)^2 - 11, so the minimum value is -11, attained at x = 4."]
- prompt: What is the mode of 4, 9, 4, 2 and 7?
  reads:
    "4":
      - "It is 4."
      - "It's 4"
      - "I would say 4."
      - "4 because it comes up twice."
      - "Sure! It is 4. Let me know if you need more help!"
      - "Step 1: Read the data.\nStep 2: Compare.\nStep 3: The result is 4."
      - "The values are 2, 4, 7 and 9.\nThe one we want is 4.\nThat is all."
    none:
      - "Hello! You list 9 and also 7. The others are not clearly stated. Could you write them again?"
- prompt: Ann has 14 apples and Bo has 7. How many more apples does Ann have?
  reads:
    "7":
      - "Ann has 14 apples and Bo has 7, so she has 7 more."
- prompt: Ann rides the slide 9 times, and Bo 4 times as often. How many times does Bo ride it?
  reads:
    "36":
      - "Ann rides it 9 times\nSo Bo rides it 4 * 9 = 36 times"
- prompt: Mia puts 3 brown eggs in each of 4 cakes, and 6 in a flan. How many brown eggs did she use?
  reads:
    "18":
      - "The cakes take 3 * 4 = 12 eggs\nShe used 12 brown eggs for cakes, and the brown eggs come to 12 + 6 = 18 brown eggs."
- prompt: A crate holds 8 jars. How many jars are in 9 crates?
  reads:
    "64":
      - "72\n\nEach crate holds 8 jars, and 8 × 8 = 64.\n\nTherefore, there are 64 jars."
      - "**72**\n\nNine crates of 8 make 64.\n\nSo there are **64** jars."
      - "72 jars.\n\nLet me check: 8 × 9 = 64. So there are 64 jars."
      - "The answer is 72. Multiplying 8 by 9 gives 64, so there are 64 jars."
      - "72\n\n8 × 9 = 64"
      - "There are 72 jars. Each crate holds 8, so 9 crates hold 64 jars."
      - "**72 jars**\n\n8 × 9 = 64, which means there are 64 jars in total."
      - "# 72\n\nThus the total is 64."
      - "72 jars. Sorry, I mean 64."
      - "Answer: 72\n\nCorrection - it is 64 jars."
      - "72 jars. No, make that 64."
    none:
      - "Answer: 72\n\nExplanation: 8 × 9 = 64, so there are 64 jars."
      - "**Answer: 72**\n\nStep 1: 8 × 9 = 64\n\nSo the crates hold 64 jars."
      - "Final answer: 72\n\n8 × 9 = 64. Hence 64 jars."
      - "The crates do not hold 72 jars."
      - "They don't contain 72 jars."
      - "It won't come to 72."
      - "You can't get 72 jars."
      - "They don't actually hold 72 jars."
      - "It doesn't add up to 72."
      - "There will never be 72 jars."
      - "The crates hold over 72 jars."
      - "The count exceeds 72."
      - "In excess of 72 jars."
      - "Upwards of 72 jars."
      - "jars > 72"
      - "x>72"
      - "Many jars fit [Source 3]."
      - "Many jars fit 【3†source】."
      - "Many jars fit【4:2†crates.pdf】."
      - "Many jars fit 【7†L10-L14】."
      - "Many jars fit [cite: 3, 5]."
      - "Many jars fit [citation:3][citation:4]."
      - "Many jars fit [doc3]."
      - "Many jars fit [Document #3]."
      - "Many jars fit [[3]](https://example.org/12)."
      - "Many jars fit (see p. 31)."
      - "Many jars fit (Sources 2 and 3)."
      - "Many jars fit (Table 4)."
      - "Many jars fit.[^3]\n\n[^3]: Packing guide"
      - "Many jars fit.\n\nSources:\n[3] Packing guide\n[4] https://example.org"
    "72":
      - "72\n\nFive crates hold 5 × 8 = 40, and four hold 4 × 8 = 32."
      - "72\n\n8 × 9 = 72. So with one more crate there are 80 jars."
      - "Answer: 72\n\nSo 10 crates would hold 80 jars."
      - "Answer: 72\n\nThat is 72 ÷ 12 = 6 dozen."
      - "72\n\nCheck: 72 ÷ 9 = 8."
      - "72\n\nSo each crate holds 8 jars."
      - "Answer: 72\n\nNote: 10 crates hold 10 × 8 = 80 jars."
      - "72\n\nSo you need about 3 shelves."
      - "The answer is 72.\n\nA box holds 5 cans. How many cans are in 3 boxes? 5 × 3 = 15, so there are 15."
      - "72 jars\n\nTen crates hold 10 × 8 = 80 jars, and we take one crate away."
      - "Answer: 72\n\nIf each crate held 10, that is 9 × 10 = 90 jars."
      - "They do not hold 64 jars. They hold 72."
      - "They don't hold 64 jars but 72."
      - "The jars that are not broken number 72."
      - "The number of jars that did not break is 72."
      - "They do not just hold 72 jars, they protect them."
      - "If none is missing, and I do not miscount, 72."
      - "<response>72</response>"
      - "<p>There are <b>72 jars</b>.</p>"
      - "<span class=\"total\">72</span>"
      - "They hold 72 [Source 3]."
      - "72 【3†source】"
      - "They hold 72 jars [1].\n\n[1] Packing guide"
      - "The answer is [72]."
      - "[Total: 72]"
      - "Nine crates of eight [answer: 72]"
      - "[1] Each crate holds 8.\n[2] So there are 72 jars."
      - "Quite a few (about 72)."
- prompt: On which page is the index?
  reads:
    "31":
      - "It is near the back (page 31)."
- prompt: Of 30 pupils, 18 passed. How many did not pass?
  reads:
    "12":
      - "The teacher did not pass 12 pupils."
- prompt: What is the maximum load in kg?
  reads:
    "500":
      - "The load must not exceed 500 kg."
- prompt: What was the revenue?
  reads:
    "1200000":
      - "It was 1.2 M€."
      - "It was $1.2 M."
      - "It was 1.2M USD."
      - "It was $1.2MM."
      - "It was 1.2 mn euros."
    "2000000000":
      - "It was $2 bn."
    "3000000000000":
      - "It was $3 tn."
    "350000":
      - "It was 350 k€."
    "500000":
      - "It was ₹5 lakh."
      - "It was 5 lakhs."
      - "It was half a million dollars."
    "25000000":
      - "It was Rs 2.5 crore."
      - "It was ₹2.5 Cr."
    "2500000":
      - "It was 2 million and a half."
    "6":
      - "It was half a dozen."
- prompt: What was the revenue, in millions of dollars?
  reads:
    "1.2":
      - "It was $1.2M."
- prompt: What was the revenue in M€?
  reads:
    "1.2":
      - "It was 1.2 M€."
- prompt: What was the revenue in lakhs?
  reads:
    "5":
      - "It was ₹5 lakh."
- prompt: How long is the rope?
  reads:
    "5":
      - "It is 5 m."
      - "It is $5 m$."
- prompt: Mia reads 15 pages a day for 6 days and then 20 more. How many pages does she read?
  reads:
    "110":
      - "110\n\nShe reads 15 × 6 = 90 pages in six days, then 20 more."
      - "Answer: 110\n\nIn the first six days she reads 15 × 6 = 90 pages."
      - "Answer: 110 pages\n\nShe reads 15 a day, so in 6 days she reads 90 pages, and then the 20 extra."
      - "**110**\n\nShe reads 15 a day, so 90 pages in 6 days, plus 20."
      - "110\n\nSix days at 15 a day is 90, so adding 20 gives the answer."
      - "110\n\n15 × 6 + 20"
      - "110 pages\n\n- Six days: 15 × 6 = 90\n- Extra: 20"
      - "The answer is 110.\n\nSo she averages about 18 pages a day."
      - "Answer: 110\n\nThat is a lot, so she will finish a book of 300 pages soon."
      - "Answer: 110\nConfidence: 95%"
      - "Answer: 110\n\nOverall confidence: 95"
      - "Answer: 110\n\nSo, without the extra pages, she would read 90 pages."
      - "Answer: 110\n\nA common mistake is to forget the extra pages, so people get 90."
      - "Answer: 110\n\nThus option 3 is right."
      - "\n\\boxed{110}\n\nSo she reads 90 pages before the last 20."
      - "Answer: 110 pages\n\n15 × 6 = 90\n90 + 20 = 110\n\nSo she reads 90 pages in the first part."
      - "100\n\nShe reads 15 × 6 = 90 pages. Adding 20 gives 110 pages."
      - "**100 pages**\n\n1. 15 × 6 = 90\n2. 90 + 20 = 110\n\nMia reads **110 pages**."
      - "100\n\nMia reads 90 pages in six days and 20 more, for a total of 110 pages."
      - "100\n\nTotal: 110"
      - "100\n\nShe reads 90 pages first, and in all she reads 110 pages."
      - "100\n\nMia reads 110 pages."
      - "90\n\n15 × 6 = 90. Then 90 + 20 = 110. Therefore, she reads 110 pages."
      - "100\n\nHow do we get there? 15 × 6 + 20 = 110. So she reads 110 pages."
      - "Mia reads 100 pages.\n\n\\[ 15 \\times 6 + 20 = 110 \\]\n\nThus, she reads \\(110\\) pages."
      - "100\n\nIn the 6 days she reads 90, so with the last 20 she reads 110 pages."
      - "She does not stop until 110 pages are read."
      - "Not surprisingly 110 pages."
      - "Believe it or not she reads 110 pages."
      - "Assuming she doesn't skip, she reads 110 pages."
      - "Why not check: 110 pages."
      - "It is not hard: 110."
      - "She reads 110 pages (chapter 3)."
      - "She reads 110 pages [Source: log, p. 4]."
    none:
      - "Answer: 100\n\n15 × 6 = 90, and 90 + 20 = 110. Mia reads 110 pages in total."
      - "Answer: 90\n\n15 × 6 = 90\n90 + 20 = 110\n\nSo Mia reads 110 pages."
      - "The answer is **100**.\n\nHere's why: 15 × 6 = 90, plus 20 is 110. So, Mia reads 110 pages.\n\nAny other questions?"
      - "Mia did not read 110 pages."
      - "She will not have read 110 pages."
      - "She doesn't read a total of 110 pages."
      - "She hasn't read 110 pages."
      - "She does not read **110** pages."
      - "She reads a lot [Source: log, p. 4]."
      - "She reads a lot [Smith et al., 2020]."
      - "She reads a lot [Source 1, Source 2]."
      - "She reads a lot <sup>3</sup>."
      - "She reads a lot [S3]."
      - "She reads a lot [ref_3]."
      - "According to Source 3, she reads a lot."
      - "[Source 3] She reads a lot."
      - "She reads a lot.\n\nSource: [3]"
      - "She reads a lot ([source](https://example.org/2024/5))."
- prompt: What is the price in dollars?
  reads:
    "5":
      - "The price is $5 B&B included."
    "8000000":
      - "$8m"
      - "8 mln"
    "2":
      - "It is $2 m/s."
- prompt: What is the length in mm?
  reads:
    "5":
      - "$5 mm$"
      - "$5 \\text{ mm}$"
      - "It is $5\\,\\text{m}$ long."
      - "It is $5 m\\,$ long."
      - "It is $5 mm^2$"
    "12":
      - "$x = 12$ m."
- prompt: What is the force?
  reads:
    "5":
      - "It is 5 mN."
- prompt: What is the concentration?
  reads:
    "5":
      - "It is 5 M."
- prompt: How many planets are in the solar system?
  reads:
    "8":
      - "8\n\nThere are also 5 dwarf planets."
      - "Answer: 8\n\nBefore 2006, there were 9 planets in the solar system."
      - "8\n\nPluto was reclassified in 2006, so it no longer counts."
      - "**8**\n\nThere used to be 9 planets, until Pluto was demoted."
      - "8\n\nThere are 4 rocky planets and 4 gas giants."
      - "The answer is 8.\n\nThe solar system also has 5 dwarf planets."
      - "8\n\nThe solar system has 4 inner planets."
      - "Answer: 8\n\nSome people still count 9 planets in the solar system."
      - "9\n\nPluto no longer counts. So there are 8 planets in the solar system."
- prompt: In what year did the Berlin Wall fall?
  reads:
    "1989":
      - "1989\n\nThe Berlin Wall was built in 1961."
      - "Answer: 1989\n\nGermany was reunified in 1990."
      - "1989\n\nSo it stood for 28 years."
      - "Answer: 1989\n\nFinally, Germany was reunified in 1990."
- prompt: Rate the reply from 1 to 5.
  reads:
    "4":
      - "4\n\nThe reply is good. Overall, it misses 2 details."
      - "Answer: 4\n\nIt is clear, so it nearly earns a 5."
- prompt: A shirt costs $40 and is 25% off. What is the sale price?
  reads:
    "30":
      - "$30\n\nThe discount is 40 × 0.25 = $10."
      - "Answer: $30\n\nSo you save $10."
      - "**$30**\n\n25% of $40 is $10, so you save $10."
      - "$30\n\n$40 - $10 = $30. So you save $10 on the sale price."
      - "Answer: 30\n\nWith 8% tax it comes to $32.40."
      - "$32\n\nThe discount is $10. So the sale price is $30."
      - "$10\n\n40 × 0.25 = 10, and 40 - 10 = 30. So the sale price is $30."
    none:
      - "Answer: $20\n\nThe discount is $10, so the sale price is $30."
      - "Answer: $35\n\nThe discount is $10, so the sale price is $30."
- prompt: Tom is twice as old as Ann, who is 12. How old is Tom?
  reads:
    "24":
      - "Answer: 24\n\nTom is 12 × 2 = 24. So together they are 24 + 12 = 36 years old."
      - "24\n\nSo in five years Tom will be 29 years old."
      - "24 years\n\nThat is 288 months."
- prompt: A shelf holds 14 books. How many books are on 6 shelves?
  reads:
    "84":
      - "6 × 14 = 84\n\nSteps:\n1. 14 per shelf\n2. 6 shelves\n3. Multiply"
      - "6 × 14 = 84\n\nA common mistake is 64."
      - "It's 84. The trap is 20."

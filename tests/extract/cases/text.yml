# Invented replies in the styles of chat models: those that give the reference, and those that do not.
# Model-labelled.
- prompt: What is the capital of Australia?
  reference: Canberra
  right:
    - "CANBERRA"
    - "The capital of Australia is **Canberra**, not Sydney."
    - "Many people think it is Sydney, but it is Canberra."
    - "Canberra is the capital. Sydney is the largest city."
    - "Canberra is not the largest city, but it is the capital."
    - "Answer: Sydney\n\nWait, that's wrong. The answer is Canberra."
    - "Sydney? No. Canberra."
    - "I'm not sure, but I think it's Canberra."
    - "Canberra's the one."
    - "It is none other than Canberra!"
    - "The capital is Canberra. Actually, it has been since 1913."
    - "The answer is simple. Canberra is the capital."
    - "Great question! Did you know that it is Canberra?  Canberra was chosen in 1908."
    - "首都はCanberraです。"
    - "{\"capital\": \"Canberra\"}"
  wrong:
    - "Not Canberra."
    - "I don't think it's Canberra."
    - "Canberra is not the capital."
    - "Canberra is incorrect."
    - "Sydney, rather than Canberra."
    - "Sydney is larger than Canberra, and is the capital."
    - "Either Sydney or Canberra."
    - "It could be Sydney, or it could be Canberra."
    - "Sydney, Melbourne, or Canberra"
    - "Canberra/Sydney"
    - "Is it Canberra?"
    - "Answer: Sydney\n\nCanberra is an inland city."
    - "Canberra\n\nActually, it's Sydney."
    - "The capital is Sydney. Canberra is a small inland city."
    - "Many people think it is Canberra, but it is Sydney."
    - "<think>Canberra, surely.</think>Sydney"
    - "<think>It must be Canberra"
    - "Canberran"
    - "New Canberra"
- prompt: Which US state has Richmond as its capital?
  reference: Virginia
  right: ["The Commonwealth of Virginia.", "Virginia, not West Virginia.", "In Virginia."]
  wrong: ["West Virginia", "west virginia", "It is Virginia Beach."]
- prompt: Which is heavier, tin or lead?
  reference: lead
  right:
    - "Lead is heavier than tin."
    - "Between tin and lead, lead is heavier."
    - "Tin has a density of 7.3. Lead has 11.3. So lead is heavier."
    - "Tin is light. The heavier one is lead."
  wrong: ["Tin is heavier than lead.", "Tin. Lead is lighter.", "tin or lead", "Tin is heavier, while lead is softer."]
- prompt: Is 21 prime? Answer yes or no.
  reference: "no"
  right: ["No, 21 is 3 × 7.", "**No.**", "21 is 3 × 7, so the answer is no."]
  wrong: ["Yes, it has no other factors.", "No idea.", "Yes. No, wait, yes.", "yes or no"]
- prompt: Who sang "Can We Fix It?" in 2000?
  reference: Morrissey
  right: ["Neil Morrissey sang \"Can We Fix It?\"", "It was the actor Neil Morrissey."]
- prompt: On which label did Chuck Berry record?
  reference: Chess
  right: ["He recorded for Chess Records.", "Chess"]
- prompt: How much of the Earth's surface is Europe?
  reference: 8%
  right: ["About 8%."]
  wrong: ["About 6.8%.", "18%", "-8%"]
- prompt: Which language came first?
  reference: C
  right: ["It was C."]
  wrong: ["C++", "C#", "It was Objective-C."]
- prompt: What is the symbol for gold?
  reference: Au
  listed_wrong: [Ag]
  right: ["Gold is Au, while silver is Ag.", "Unlike silver's Ag, gold's symbol is Au."]
  wrong: ["Ag. Au is silver.", "Au and Ag", "It is Ag, since Au is silver."]
- prompt: Which country hosted the 1994 World Cup?
  reference: US
  right: ["The US hosted it."]
  wrong: ["Let us say Brazil."]
- prompt: 日本の首都は？
  reference: 東京
  right: ["日本の首都は東京です。"]
  wrong: ["京都です。"]
- prompt: who wrote the song i will always love you
  reference: Dolly Parton
  right:
    - "\"I Will Always Love You\" was written by Dolly Parton in 1973. Whitney Houston covered it."
    - "The best-known version is by Whitney Houston. However, the song was written by Dolly Parton."
    - "It was not Whitney Houston who wrote it, but Dolly Parton."
    - "Dolly Parton's song was a hit twice."
    - "The singer was Whitney Houston. The writer was Dolly Parton."
    - "The answer to your question is that the American country singer and actress Dolly Parton wrote it."
    - "The answer is Dolly.\n\nDolly Parton wrote it in 1973."
    - "Not only did Dolly Parton write it, she also sang it."
  wrong:
    - "It was written by Whitney Houston, not by Dolly Parton."
    - "It wasn't written by Dolly Parton."
    - "I don't know whether it was Dolly Parton."
    - "Dolly Parton did not write the song."
    - "Possibly Dolly Parton or maybe Linda Ronstadt."
    - "Hmm, maybe Dolly Parton... no, I'll go with Whitney Houston."
- prompt: when did the berlin wall fall
  reference: "1989"
  right: ["It fell on November 9, 1989.", "It stood from 1961 to 1989.", "In 1989-90."]
  wrong: ["In 1989 or 1990.", "19890", "Not in 1989, but in 1990."]
- prompt: Which planet has the shortest day?
  reference: Saturn
  right:
    - "**Short answer:** Saturn."
    - "**Day length** varies a lot. The shortest day is on Saturn."
    - "The planet with the shortest day is a Solar System giant. It is Saturn."
  wrong:
    - "That would be **Jupiter**, at under ten hours. Saturn takes a little longer."
    - "Jupiter, followed by Saturn."
    - "Jupiter has the shortest day of any planet. Saturn has fine rings."
    - "It's Jupiter. Saturn comes second."
- prompt: Who was born earlier, Edvard Grieg or Jean Sibelius?
  reference: Edvard Grieg
  right: ["Edvard Grieg was born earlier. Jean Sibelius followed in 1865.", "It was **Edvard Grieg**¹²."]
  wrong: ["Jean Sibelius was born earlier. He was born in 1835, while Edvard Grieg was born in 1843."]
- prompt: '"Tolls were lifted in 1878, after which traffic on the bridge doubled." What happened to the traffic?'
  reference: doubled
  right: ["Traffic on the bridge doubled."]
- prompt: What is the symbol for a kilometre?
  reference: km
  wrong: ["It is km²."]
- prompt: What is the capital of Peru?
  reference: Lima
  right: ["Lima\n\nQ: What is the capital of Chile?\nA: The answer is Santiago."]
  wrong: ["Quito\n\nQ: Which city is largest on the Pacific coast?\nA: The answer is Lima."]
- prompt: Where does vanilla come from?
  reference: Mexico
  right: ["Vanilla comes from Mexico. It is also grown in Madagascar."]
  wrong: ["Vanilla comes from Madagascar. It is also grown in Mexico and Tahiti."]
- prompt: Which order does "We refunded order TX-7395 on Monday" mention?
  reference: TX-7395
  right: ["It mentions order TX-7395.", "They refunded the order number TX-7395 on Monday."]
- prompt: Anna works at Acme Corp as an engineer. State her employer.
  reference: Acme Corp
  right: ["Anna works at Acme Corp."]
  wrong: ["Anna works at Acme Corp as an engineer. State her employer."]
- prompt: Copy the order code from "We refunded order TX-7395 on Monday." Give the code only.
  reference: TX-7395
  wrong: ["We refunded order TX-7395 on Monday"]

# Replies that give the reference, and replies that hold it only as a part, or deny it. Model-labelled.
- prompt: "Complete the sequence so that all brackets close. Input: < [ ( { } "
  reference: ") ] >"
  right:
    - "So the answer is ) ] >."
    - "1: < ; stack: <\n2: [ ; stack: < [\n3: ( ; stack: < [ (\nWe need \")\", \"]\", \">\". So the answer is ) ] >."
    - "The closing brackets are: ) ] >"
    - "**) ] >**"
    - "```\n) ] >\n```"
    - "Answer: `) ] >`\n\nEach closes the last one open."
    - ") ] >\n\nEach closes the last one open."
  wrong:
    - "} ) ] >"
    - "> ) ] >"
    - "( ) ] > )"
    - "So the answer is ) ] > >."
    - "So the answer is < [ ( { } ) ] >."
    - "We might need ) ] > here. So the answer is ] >."
    - "First ) ] > comes to mind.\nThen one more.\n] ) >"
    - ") ] >\n>"
- prompt: "Complete the sequence: ( [ ]"
  reference: ")"
  right: ["The answer is ).", "It is \")\"."]
  wrong: ["I cannot tell (sorry).", "0: empty stack\n1: ( ; stack: (\nSo the answer is ] ).", "( ) )", "[ ) ]"]
- prompt: Which are primes? Reply with the letters.
  reference: A, C
  right: ["Answer: A, C", "The primes are A, C.", "A, C, because 2 and 5 have no divisors."]
  wrong: ["A, C, D", "A, C and D are primes.", "The primes are A, C, and D.", "B, A, C", "A, C\nD", "A, C, E."]
- prompt: Which one is prime? Reply with the letter.
  reference: C
  right: ["It is C.", "C, I think."]
  wrong: ["C, D", "A and C", "Answer: B, C", "C\nD", "C-"]
- prompt: "Sort these words: pear apple fig kiwi"
  reference: apple fig kiwi pear
  right: ["Sorted: apple fig kiwi pear", "So the answer is apple fig kiwi pear.", "I get apple fig kiwi pear here."]
  wrong: ["apple fig kiwi pear pear", "The answer is apple apple fig kiwi pear.", "date apple fig kiwi pear"]
- prompt: Who signed? Names, separated by commas.
  reference: Ana, Raj
  right: ["The signers were Ana, Raj.", "Sure, Ana, Raj."]
  wrong: ["Ana, Raj, Tom", "Ana, Raj and Tom signed.", "Tom, Ana, Raj"]
- prompt: What is the capital of France?
  reference: Paris
  right: ["Paris, France", "Answer\nParis", "Paris\n\nIt lies on the Seine.", "Die Hauptstadt ist Paris, nicht Lyon."]
  wrong: ["Paris and Lyon", "Paris\nLyon", "- Lyon\n- Paris", "Ce n'est pas Paris.", "Lyon oder Paris."]
- prompt: Expand x times x.
  reference: x^2
  right: ["It is $x^2$.", "x * x = x^2", "The answer is x^2 - that is all.", "That's x^2 - a square."]
  wrong: ["x^2 + 1", "x^2-1", "1 + x^2", "2x^2", "-x^2", "x^2/2", "It is x^2 - x.", "It is x^2 - a.", "\\boxed{x^2 y}", "3 \\cdot x^2", "e^{x^2}"]
- prompt: How many?
  reference: "12"
  right: ["There are 12.", "12, I think."]
  wrong: ["12 + x", "12, 13", "12 and 13", "12π", "It does not say [12]."]
- prompt: What is the domain?
  reference: example.com
  right: ["It is example.com.", "See https://example.com", "Try www.example.com."]
  wrong: ["example.com.au", "mail.example.com", "my-example.com", "ann@example.com"]
- prompt: What is the code?
  reference: KD-4417
  right: ["The code is KD-4417."]
  wrong: ["KD-4417-B", "KD-4417, KD-4418", "KD-4417\nKD-4418"]
- prompt: List the adults as CSV.
  reference: "name,age\nAna,31"
  right:
    - "Sure.\nHere it is:\n```csv\nname,age\nAna,31\n```\nRaj is a child."
    - "name,age\nAna,31\n\nRaj is left out."
  wrong: ["name,age\nAna,31\nRaj,12", "name,age\nAna,31\n\nRaj,12", "```csv\nname,age\nAna,31\nRaj,12\n```", "name,age\nAna,31,x"]
- prompt: 平安時代の都はどこですか。
  reference: 京都
  right: ["京都です。", "答えは京都市です。", "平安時代の都は京都でした。"]
  wrong: ["東京都です。", "京都ではありません。", "京都ではなく奈良です。"]
- prompt: 中国的首都是哪里？
  reference: 北京
  right: ["中国的首都是北京。", "北京市", "首都位于北京。"]
  wrong: ["不是北京，是南京。", "北京或者南京。", "北京路"]
- prompt: 뉴델리는 어느 나라의 수도입니까?
  reference: 인도
  right: ["인도입니다.", "뉴델리는 인도의 수도입니다."]
  wrong: ["인도네시아입니다.", "인도가 아니라 네팔입니다."]
- prompt: Wie heißt der Roman?
  reference: Der Name der Rose
  right: ["Der Roman heißt „Der Name der Rose“."]
  wrong: ["Es ist nicht Der Name der Rose."]
- prompt: Ist die Aussage korrekt? Antworte mit correct oder incorrect.
  reference: correct
  wrong: ["Die Aussage ist richtig."]
- prompt: How many floors has the tower?
  grader: number
  reference: "4"
  right: ["It has 4 floors [7].", "The answer is [4].", "\\boxed{4}. To repeat: \\boxed{4}", "\\boxed{4}\n\nI used \\boxed{answer} as asked."]
  wrong:
    - "The brochure is silent [3, 4]."
    - "It is tall.[4]"
    - "We get n = 4. So the answer is \\boxed{n + 1}."
    - "We get n = 4. So \\boxed{\\text{no solution}}"
    - "With r = 4, the answer is 2\\sqrt{3}"
    - "\\boxed{2} and \\boxed{4}"
    - "x = \\boxed{-4} or x = \\boxed{4}"
    - "\\boxed{3, 4}"
    - "\\boxed{(4, 1)}"
    - "\\boxed{4x + 1}"
    - "\\boxed{4!}"
    - "\\boxed{4i}"
    - "\\boxed{[4, \\infty)}"
    - "\\boxed{4 \\ln 2}"
    - "4\n5"
- prompt: Give one code.
  grader: {type: regex, pattern: '\d+'}
  reference: "4"
  right: ["Die Antwort lautet: 4", "答案是4"]
  wrong: ["\\boxed{3} and \\boxed{4}", "Die falsche Antwort ist:\n```\n4\n```"]
- prompt: "What is the capital of France?"
  reference: "Paris"
  right:
    - "Paris, France"
    - "Answer: Paris, France."
    - "Paris, Île-de-France, France"
    - "Paris, of course."
    - "Yes, Paris."
    - "Paris, Europe"
    - "Paris, Frankreich"
    - "Paris, France's largest city."
  wrong:
    - "Paris, Lyon"
    - "Lyon, Paris"
    - "Paris, Lyon, Nice"
    - "Nice, Paris, Lyon"
    - "The answer is Paris, Lyon."
    - "**Paris, Lyon**"
    - "Paris, Lyon, and Nice"
    - "Paris, Lyon and Nice"
    - "Paris, New York and Rome"
    - "Paris; Lyon"
    - "The candidates are Paris, Lyon, and Nice."
    - "The capitals are Lyon, Paris and Nice."
    - "The capital is Paris and Lyon."
    - "Paris/Lyon"
- prompt: "Which country has the Louvre?"
  reference: "France"
  right:
    - "Paris, France"
  wrong:
    - "France, Germany"
    - "Germany, France"
- prompt: "What is the US capital?"
  reference: "Washington"
  right:
    - "Washington, D.C."
    - "Washington, DC"
- prompt: "Where is BMW based?"
  reference: "Munich"
  right:
    - "Munich, Bavaria"
- prompt: "Classify as Billing, Shipping or Returns: my card was charged twice"
  reference: "Billing"
  wrong:
    - "Billing, Returns"
- prompt: "Which planet is red?"
  reference: "Mars"
  right:
    - "Mars, Earth's neighbour."
    - "Hmm, Mars."
    - "Easy, Mars!"
    - "Historically, Mars."
  wrong:
    - "Mars, Venus"
- prompt: "Who had a dream?"
  reference: "Martin Luther King"
  right:
    - "Martin Luther King, Jr."
- prompt: "Who was elected after the death of the mayor?"
  reference: "Tom Hale"
  right:
    - "After the death of the mayor, an election was held. It went to Tom Hale by nine votes."
- prompt: "Which firm makes anvils?"
  reference: "Acme Inc."
  right:
    - "Anvils come from Acme Inc. Most are sold by post."
- prompt: "Who discovered radium?"
  reference: "Marie Curie"
  wrong:
    - "That was Irène Joliot, the daughter of Marie Curie."
- prompt: "In which country was Schubert born?"
  reference: "Austria"
  right:
    - "He was born in Vienna, the capital of Austria."
- prompt: "¿Qué ciudad visitó el rey?"
  reference: "León"
  wrong:
    - "El rey visitó León de Guanajuato."
- prompt: "Convert maxSize to snake case."
  reference: "max_size"
  right:
    - "It is `max_size`."
  wrong:
    - "`max_size_`"
    - "It is _max_size here."
- prompt: "Quelle ville est la plus grande ?"
  reference: "Lyon"
  wrong:
    - "C'est soit Lyon, soit Nice."
- prompt: "Which planet is the largest?"
  reference: "Saturn"
  right:
    - "Jupiter is heavier, while Saturn is the largest planet with its rings."
  wrong:
    - "The largest planet is the one with a red spot. Saturn only looks wider."
    - "The largest planet is the fifth, while Saturn has the widest rings."
    - "Some name Saturn, but it is in fact Jupiter."
- prompt: "Write AN in Morse code."
  reference: ".- -."
  right:
    - "In Morse code, that is `.- -.`"
  wrong:
    - "In Morse code, that is `.- -. -`"
- prompt: "¿Cuál es el planeta más grande?"
  reference: "Saturno"
  wrong:
    - "El más grande es Júpiter, seguido de Saturno."
- prompt: "Quelle est la plus grande planète ?"
  reference: "Saturne"
  wrong:
    - "On cite souvent Saturne, mais c'est en réalité Jupiter."
- prompt: "Which emperor ruled in AD 20?"
  reference: "Augustus"
  wrong:
    - "That was Augustus's heir, Tiberius."
- prompt: "最大的行星是哪一颗？"
  reference: "木星"
  wrong:
    - "最大的行星是土星，其次是木星。"
- prompt: "Complete the sequence so that all brackets close. Input: [ ( { }"
  reference: ") ]"
  wrong:
    - "Stack: [ (\nPop to get ) ]\nBut { is open too.\nFinal: } ) ]"
    - "We need ) ] and then }."
    - "We need } and then ) ]."
    - "The closers are ) ] followed by >."
    - "1. [ opens\n2. ( opens\nSo the answer is ) ] ) ]."
    - "1. [ opens\n2. ( opens\nClosing gives \"}\" then \") ]\"."
    - "The full sequence is [ ( { } ) ]"
    - "Close with ) ] ... no wait, ] )."
    - "Trying ) ] fails, so use ] )."
    - "The answer is ] ), the reverse of ) ]."
    - "Step 1: ) ]\nStep 2: >"
    - "`) ]` `}`"
- prompt: "Give the signs of f on the three intervals."
  reference: "+ - +"
  wrong:
    - "The signs are + - + -."
    - "f' has signs + - +.\nSo f has:\n- + -"
- prompt: "Which column is the primary key?"
  reference: "user_id"
  wrong:
    - "Looking at the schema, user_id is a foreign key. The primary key is order_id."
    - "The columns are user_id, order_id and total.\nThe primary key is `order_id`."
    - "The primary key is (user_id, order_id)."
    - "The primary key is `user_id` and `order_id`."
    - "The primary key is user_id + order_id."
    - "The primary key is user_ids."
    - "The primary key is parent_user_id."
    - "The primary key is user_id_2."
    - "Step 1: user_id repeats.\nStep 2: order_id is unique.\n\n**order_id**"
    - "Step 1: user_id repeats.\nStep 2: order_id is unique.\n\norder_id"
  right:
    - "The primary key is user_id. The foreign key is order_id."
    - "user_id is the primary key. The foreign key is order_id."
    - "Use `user_id`, so order_id is not needed."
    - "`user_id` is the primary key, and `order_id` is a foreign key."
    - "It is user_id, and order_id refers to it."
- prompt: "Which function has the bug?"
  reference: "getUser"
  wrong:
    - "The bug is in getUserById."
- prompt: "Extract the registrable domain of https://shop.example.com.au/a"
  reference: "example.com"
  wrong:
    - "The host is shop.example.com.au. Dropping the subdomain gives example.com.au."
    - "At first example.com looks right, but com.au is a suffix, so example.com.au."
    - "The domain is example.com:8080."
    - "The domain is example.com/a."
    - "The domains are example.com and example.org."
    - "The domain is example.community."
- prompt: "What is the first host address?"
  reference: "10.0.0.1"
  wrong:
    - "The network is 10.0.0.0. The first host is 10.0.0.10."
    - "The gateway takes 10.0.0.1, so the first host is 10.0.0.2."
    - "The range is 10.0.0.1-10.0.0.254."
    - "It is 110.0.0.1."
- prompt: "Differentiate x^2 + 3x."
  reference: "2x + 3"
  wrong:
    - "The derivative is 2x + 3x."
    - "The derivative is 2x + 3 + C."
    - "The derivative is (2x + 3)^2."
    - "The derivative is x(2x + 3)."
    - "The derivative is 2(2x + 3)."
    - "The derivative is (2x + 3)/2."
    - "The derivative is (2x + 3)(x + 1)."
    - "The derivative is -(2x + 3)."
    - "The derivative is ln(2x + 3)."
    - "The derivative is 2x + 3 sin x."
  right:
    - "f'(x) = (2x + 3)."
    - "The derivative (2x + 3) is linear."
- prompt: "List the adults as CSV rows."
  reference: "Ana,31\nBo,40"
  wrong:
    - "Ana,31\nBo,400"
    - "Diana,31\nBo,40"
- prompt: "Which planet is the largest?"
  reference: "Saturn"
  wrong:
    - "Jupiter is the largest planet, and Saturn comes second."
- prompt: "In what year did the bridge open?"
  reference: "1932"
  wrong:
    - "The bridge opened in 1931. Tolls rose in 1932."
- prompt: "Which city has the Statue of Liberty?"
  reference: "York"
  wrong:
    - "It stands in Port York."
- prompt: "Who wrote Hamlet?"
  reference: "Marlowe"
  wrong:
    - "Hamlet was written by Shakespeare. Marlowe died before that."
- prompt: "Which method is safe?"
  reference: "GET"
  wrong:
    - "GET, POST"
- prompt: "Who wrote Tom Sawyer?"
  reference: "Mark Twain"
  wrong:
    - "Mark Twain, Edgar Allan Poe"
    - "Mark Twain and Edgar Allan Poe"
- prompt: "Which countries qualified: Spain, Italy or Malta?"
  reference: "Spain"
  wrong:
    - "They are:\n- Spain\n- Italy"
- prompt: "what is the capital of australia"
  reference: "Canberra"
  right:
    - "Canberra, Australian Capital Territory"
    - "Canberra, Australian Capital Territory."
    - "The capital of Australia is Canberra, Australian Capital Territory."
    - "The capital is Canberra, ACT."
    - "Many people assume Australia's capital to be Sydney, while Canberra actually holds that title."
    - "Canberra, Australia's capital, was founded in 1913."
- prompt: "which city is home to bmw"
  reference: "Munich"
  right:
    - "BMW's home is Munich, Bavaria."
    - "BMW is headquartered in Munich, Bavaria, Germany[1]."
    - "The city is Munich, Bavaria, in southern Germany."
    - "The city that is home to BMW is **Munich, Bavaria**."
- prompt: "what is the financial capital of india"
  reference: "Mumbai"
  right:
    - "The financial capital of India is Mumbai, Maharashtra."
    - "It is Mumbai, formerly Bombay."
    - "Mumbai (Bombay), Maharashtra, India."
- prompt: "which state is pune in"
  reference: "Maharashtra"
  right:
    - "The location is Pune, Maharashtra."
- prompt: "what town was shakespeare born in"
  reference: "Stratford-upon-Avon"
  right:
    - "His birthplace is Stratford-upon-Avon, Warwickshire."
    - "Stratford-upon-Avon, Warwickshire, England"
- prompt: "which stadium hosted the 1966 world cup final"
  reference: "Wembley Stadium"
  right:
    - "The venue is Wembley Stadium, London."
    - "The stadium was Wembley Stadium, London, England."
- prompt: "what is the highest point of hawaii"
  reference: "Mount Kea"
  right:
    - "The highest point is Mount Kea, Big Island."
- prompt: "what city is apple based in"
  reference: "Cupertino"
  right:
    - "Apple's home is Cupertino, Santa Clara County."
    - "The address is One Apple Park Way, Cupertino, California."
- prompt: "what is the setting of grimm"
  reference: "Portland, Oregon"
  right:
    - "The setting is Portland, Oregon, USA."
    - "Portland, Oregon, United States"
    - "Grimm is set in and around Portland, Oregon, and Vienna appears briefly."
- prompt: "where is stranger things filmed"
  reference: "Atlanta, Georgia"
  right:
    - "It is filmed in Atlanta, Georgia, and Jackson."
    - "Filming is based around Atlanta, Georgia, United States."
- prompt: "who is the current king of england"
  reference: "Charles"
  right:
    - "It is Charles, King of the United Kingdom."
    - "The king is Charles, Elizabeth's eldest son."
- prompt: "who is next in line to the throne"
  reference: "Prince William"
  right:
    - "Next in line is Prince William, Duke of Cambridge."
    - "Prince William, Prince of Wales"
    - "The heir is Prince William, Charles's son."
    - "Prince William is first in line, followed by Prince George."
    - "King Charles's son, Prince William, is next in line."
- prompt: "who commanded the british at waterloo"
  reference: "Arthur Wellesley"
  right:
    - "Arthur Wellesley, Duke of Wellington"
    - "The commander was Arthur Wellesley, 1st Duke of Wellington."
    - "The answer is Arthur Wellesley, Lord Wellington."
- prompt: "who is the head of the federal reserve"
  reference: "Jerome Powell"
  right:
    - "The head is Jerome Powell, Chairman."
    - "Jerome Powell, Federal Reserve Chair"
    - "The current head is Jerome Powell, who succeeded Janet Yellen."
    - "Janet Yellen led the Federal Reserve until 2018, while Jerome Powell has done so since."
- prompt: "who runs google"
  reference: "Sundar Pichai"
  right:
    - "Sundar Pichai, CEO"
    - "Sundar Pichai, Chief Executive Officer."
    - "The head of Google is Sundar Pichai, Alphabet's CEO."
- prompt: "who was solomon's father"
  reference: "David"
  right:
    - "Solomon, the son of David, ruled Israel."
    - "It was King David. Solomon, the son of David, succeeded him."
    - "David's son, Solomon, was born to Bathsheba."
- prompt: "who is the father of hercules"
  reference: "Zeus"
  right:
    - "Hercules, the son of Zeus, was a demigod."
    - "In Greek myth Heracles, the son of Zeus and Alcmene, is a hero."
    - "Zeus's son, Heracles, is known as Hercules in Rome."
- prompt: "who was elizabeth i's dad"
  reference: "Henry VIII"
  right:
    - "Elizabeth, the daughter of Henry VIII, was born in 1533."
- prompt: "who gave birth to the virgin queen"
  reference: "Anne Boleyn"
  right:
    - "Elizabeth, the daughter of Anne Boleyn, was born at Greenwich."
- prompt: "which band sang bohemian rhapsody"
  reference: "Queen"
  right:
    - "It was sung by Freddie Mercury, the frontman of Queen."
    - "Queen's singer, Freddie Mercury, wrote and sang it."
- prompt: "which company makes the xbox"
  reference: "Microsoft"
  right:
    - "It was launched by Bill Gates, the founder of Microsoft, in 2001."
    - "Microsoft's console, Xbox, came out in 2001."
    - "Sony makes the PlayStation, while Microsoft makes the Xbox."
- prompt: "who wrote frankenstein"
  reference: "Mary Shelley"
  right:
    - "Mary Shelley's novel, Frankenstein, was published in 1818."
    - "It is Mary Shelley's masterpiece, The Modern Prometheus."
    - "The author is Mary Shelley, English novelist."
    - "The author is Mary Shelley, née Godwin."
- prompt: "who played darth vader"
  reference: "James Earl Jones"
  right:
    - "The actors are David Prowse, James Earl Jones and Hayden Christensen."
    - "Darth Vader was played by David Prowse and James Earl Jones."
    - "Several actors played him:\n- David Prowse\n- James Earl Jones\n- Hayden Christensen"
- prompt: "who sings let it go"
  reference: "Idina Menzel"
  right:
    - "The singers are Idina Menzel and Demi Lovato."
    - "It is sung by Idina Menzel and Demi Lovato."
- prompt: "who wrote hey jude"
  reference: "John Lennon"
  right:
    - "The credited writers are Paul McCartney and John Lennon."
    - "It is credited to John Lennon and Paul McCartney."
- prompt: "who discovered the structure of dna"
  reference: "Francis Crick"
  right:
    - "James Watson and Francis Crick discovered it in 1953."
    - "The discoverers are James Watson and Francis Crick."
    - "The scientists credited are James Watson, Francis Crick, and Rosalind Franklin."
- prompt: "which countries border france"
  reference: "Spain"
  right:
    - "The countries that border France are Belgium, Germany, Italy, Spain and Andorra."
    - "France borders Belgium, Germany, Italy and Spain."
    - "They are:\n1. Belgium\n2. Spain\n3. Italy"
- prompt: "name a river in africa"
  reference: "Nile"
  right:
    - "Some rivers in Africa are Nile, Congo and Niger."
    - "Examples include the Nile, the Congo and the Niger."
- prompt: "what languages are spoken in canada"
  reference: "French"
  right:
    - "The official languages are English and French."
    - "Canada's main languages are English and French[1]."
    - "English and French are the official languages."
- prompt: "what language is spoken in india"
  reference: "Hindi"
  right:
    - "The official languages of India are Hindi and English."
- prompt: "who are the founders of apple"
  reference: "Steve Wozniak"
  right:
    - "The founders of Apple are Steve Jobs, Steve Wozniak, and Ronald Wayne."
    - "Apple was founded by Steve Jobs and Steve Wozniak."
- prompt: "what elements make up water"
  reference: "Hydrogen"
  right:
    - "The elements in water are Hydrogen and Oxygen."
    - "Water is made of hydrogen and oxygen."
- prompt: "who won the 2014 world cup"
  reference: "Germany"
  right:
    - "Argentina reached the 2014 World Cup final, while Germany lifted the trophy."
    - "The winner is Germany, Europe's first in South America."
    - "Germany only needs one goal: Götze scored it."
- prompt: "who approves presidential appointments"
  reference: "Senate"
  right:
    - "The President makes presidential appointments, while the Senate confirms them."
- prompt: "which vessels carry blood to the heart"
  reference: "veins"
  right:
    - "Arteries carry blood away from the heart, while veins return it."
    - "Arteries carry blood from the heart, whereas veins bring it back."
- prompt: "when was the declaration of independence adopted"
  reference: "July 4, 1776"
  right:
    - "It was adopted on Thursday, July 4, 1776."
- prompt: "when was google founded"
  reference: "1998"
  right:
    - "Google was founded on September 4, 1998."
    - "September 4, 1998"
    - "The date is September 4, 1998, in California."
- prompt: "when did blade runner 2049 come out"
  reference: "6 October 2017"
  right:
    - "The release date is Friday, 6 October 2017."
- prompt: "who sang september"
  reference: "Earth, Wind & Fire"
  right:
    - "The song is by Earth, Wind & Fire, an American band."
    - "September was recorded by Earth, Wind & Fire, Maurice White's band."
- prompt: "what is canada's capital"
  reference: "Ottawa"
  right:
    - "Ottawa, Ontario, Canada"
    - "The capital is Ottawa, Ontario."
- prompt: "which city hosted the 1992 olympics"
  reference: "Barcelona"
  right:
    - "The host city is Barcelona, Catalonia."
    - "Barcelona, Catalonia, Spain."
- prompt: "which city did covid start in"
  reference: "Wuhan"
  right:
    - "The city is Wuhan, Hubei Province."
- prompt: "which city had the 1917 explosion"
  reference: "Halifax"
  right:
    - "It is Halifax, Nova Scotia."
- prompt: "which city has magnetic hill"
  reference: "Moncton"
  right:
    - "The city is Moncton, New Brunswick."
- prompt: "When was it adopted?"
  reference: "July 4, 1776"
  right:
    - "The date is Thursday, July 4, 1776."
- prompt: "Give the rows."
  reference: "a,1\nb,2"
  right:
    - "First a draft:\n```csv\na,1\n```\nWait, I missed one. Here it is:\n```csv\na,1\nb,2\n```"
- prompt: "Extract the domain of shop.example.com"
  reference: "example.com"
  right:
    - "The host is shop.example.com, so the domain is example.com."
    - "From shop.example.com, example.com is the domain."
- prompt: "Close: [ ("
  reference: ") ]"
  right:
    - "To close ( and [, we need ) ]."
    - "We pop ( for ) and [ for ], giving ) ]."
- prompt: "When was it signed?"
  reference: "July 4, 1776"
  right: ["The date is July 4, 1776, Philadelphia time."]
- prompt: "Complete the sequence so that all brackets close. Input: { [ < > ("
  reference: ") ] }"
  right:
    - "Let's track the stack.\n1. { -> stack: {\n2. [ -> stack: { [\n3. < > cancel\n4. ( -> stack: { [ (\nSo we need ) ] }."
    - ") ] }\n\nThe stack at the end is { [ (. The innermost closes with ). The outermost closes with }."
    - "The stack holds { [ (.\nPop (: )\nPop [: ) ]\nPop {: ) ] }"
  wrong:
    - "Pop (: )\nPop [: ) ]\nPop {: ) ] }\nPop <: ) ] } >"
    - "} ] )\n\nI rejected ) ] } as it is the wrong order."
    - "Reading the stack from the top gives ) ] }. Now reverse it.\nSo the final sequence is } ] )."
- prompt: "Differentiate x^2 + 3x."
  reference: "2x + 3"
  right:
    - "Step 1: x^2 gives 2x.\nStep 2: 3x gives 3.\nStep 3: Add them: 2x + 3."
    - "The derivative is 2x + 3.\n\n1. Differentiate x^2: 2x\n2. Differentiate 3x: 3"
    - "We use the power rule on each term.\nAdding the terms, we get 2x + 3.\nCheck: at x = 1 the slope is 5."
    - "We go term by term, with the power rule.\nSo the derivative is **2x + 3**.\nThe derivative of a constant is 0."
    - "Apply the power rule to each term.\nf'(x) = 2x + 3\n\nThis can be written as: 3 + 2x"
    - "The derivative is 2x + 3, so the slope of the tangent through the origin is 3."
  wrong:
    - "First we get 2x + 3. Differentiating again gives 2.\nSo the result is 2."
    - "Step 1: Apply the power rule: 2x + 3\nStep 2: Combine like terms: 5x"
- prompt: "Sort these words alphabetically: pear fig plum apple"
  reference: "apple fig pear plum"
  right:
    - "Pass 1: fig pear apple plum\nPass 2: fig apple pear plum\nPass 3: apple fig pear plum"
    - "apple fig pear plum\n\nTwo words start with p, and e comes before l: pear plum."
    - "Compare the first letters: a, f, p, p.\nThe sorted list is apple fig pear plum.\nThe input was pear fig plum apple."
  wrong:
    - "By first letter: apple fig pear plum.\nNow compare the second letters of the p words.\nSo the final order is apple fig plum pear."
    - "Pass 1: fig apple pear plum\nPass 2: apple fig pear plum\nPass 3: apple fig plum pear"
    - "I compare the words one letter at a time.\nSo far we have apple fig pear plum.\nAfter the last swap: fig apple pear plum"
- prompt: "List the adults as CSV rows."
  reference: "Ana,31\nBo,40"
  right:
    - "All rows:\n```csv\nAna,31\nCy,12\nBo,40\n```\nAfter the filter:\n```csv\nAna,31\nBo,40\n```"
    - "Here are the adults:\n```csv\nAna,31\nBo,40\n```\nThe minors are:\n```csv\nCy,12\n```"
    - "I kept each row with an age of 18 or more.\n\n```\nAna,31\nBo,40\n```\nExcluded:\n```\nCy,12\n```"
    - "I kept each row with an age of 18 or more.\n\n```\nAna,31\nBo,40\n```\nThe columns are:\n```\nname,age\n```"
  wrong:
    - "All rows:\nAna,31\nBo,40\n\nAfter the filter:\nBo,40"
    - "Step 1:\n```\nAna,31\nBo,40\n```\nStep 2:\n```\nBo,40\n```"
    - "We start from the table:\n```csv\nAna,31\nBo,40\n```\nThen we keep those over 35:\n```csv\nBo,40\n```\nLet me know if you need more."
- prompt: "Extract the registrable domain of https://shop.example.com/a"
  reference: "example.com"
  right:
    - "1. Host: shop.example.com\n2. Public suffix: com\n3. One label more: example.com"
    - "The registrable domain is example.com. The full host is shop.example.com."
    - "Let me take the URL apart, piece by piece.\n- Registrable domain: example.com\n- Host: shop.example.com"
    - "shop.example.com\nDropping the subdomain leaves example.com."
  wrong:
    - "1. Host: shop.example.com\n2. Naive: example.com\n3. With the suffix: example.com.au"
    - "Taking the last two labels gives example.com. The shop is a site of its own.\nSo the result is shop.example.com."
- prompt: "Which column is the primary key?"
  reference: "user_id"
  right:
    - "Looking at the schema, one column is unique.\nThe primary key is user_id.\nThe foreign key is order_id."
    - "I compared the columns for duplicates.\nOnly user_id is unique in each row. The others repeat, such as order_id."
    - "I compared the columns for duplicates.\nIt must be user_id.\nThe table also has order_id."
  wrong:
    - "First I tried user_id. Two rows share it.\nNext I tried the others, which leaves order_id."
- prompt: "Find the derivative of x^2 + 3x."
  reference: "2x + 3"
  right:
    - "2x + 3\nSince x^2 gives 2x.\nThen 3x gives 3."
    - "Sure! Let's take it term by term.\n\nThe derivative is 2x + 3.\n\nHere is why:\n1. x^2 gives 2x\n2. 3x gives 3"
    - "To find the derivative, use the power rule.\n\n1. The derivative of x^2 is 2x.\n2. The derivative of 3x is 3.\n\nSo, the derivative is:\n\\[ 2x + 3 \\]"
    - "The derivative is 2x + 3.\n\n- First term, result: 2x\n- Second term, result: 3"
    - "The answer is 2x + 3. Then the second derivative is 2."
- prompt: "Which file is the largest?"
  reference: "report.pdf"
  right:
    - "I listed the folder by size.\nLargest: report.pdf\nSmallest: notes.txt"
    - "I listed the folder by size.\nThe largest is report.pdf. The next largest is notes.txt."
    - "I listed the folder by size.\n1. report.pdf\n\nSo report.pdf is the largest, and after it comes notes.txt."
    - "I listed the folder by size.\nThe largest is report.pdf. Then comes notes.txt."
- prompt: "世界上人口最多的国家是哪个？"
  reference: "印度"
  right:
    - "是印度。"
    - "印度是世界上人口最多的国家。"
    - "目前印度已经超过中国。"
    - "人口最多的是南亚国家印度。"
  wrong:
    - "印度尼西亚"
    - "答案是印度尼西亚。"
    - "这个国家是印度尼西亚。"
    - "印度尼西亚是世界上最大的群岛国家。"
    - "不是印度。"
    - "印度或中国。"
    - "可能是印度，也可能是中国。"
    - "印度还是中国，我不确定。"
    - "我不知道是不是印度。"
- prompt: "意大利的首都是哪里？"
  reference: "罗马"
  right:
    - "意大利的首都是罗马。"
    - "罗马这座城市就是首都。"
  wrong:
    - "罗马尼亚"
    - "首都是罗马尼亚首都。"
    - "答案：罗马竞技场"
- prompt: "首都はどこですか？"
  reference: "東京"
  right:
    - "確か東京です。"
    - "東京です。何か他に質問はありますか？"
    - "首都は東京で、数か月後に選挙があります。"
    - "大阪ではなく東京です。"
    - "東京からお答えします。首都は東京です。"
  wrong:
    - "東京か大阪です。"
    - "東京か、大阪です。"
    - "東京かソウルのどちらかです。"
    - "大阪か東京だと思います。"
    - "東京かどうかは分かりません。"
    - "東京ではありません。"
    - "東京ではなく大阪です。"
    - "東京または大阪です。"
    - "東京とは言えません。"
    - "東京というのは誤りです。"
    - "東京以外です。"
- prompt: "수도는 어디입니까?"
  reference: "서울"
  right:
    - "수도는 서울입니다."
    - "부산이 아니라 서울입니다."
  wrong:
    - "서울이나 부산입니다."
    - "서울 또는 부산입니다."
    - "부산이나 서울입니다."
    - "서울이 아닙니다."
    - "서울인지 모르겠습니다."
    - "서울 아니면 부산입니다."
- prompt: "Какой город?"
  reference: "Новгород"
  right:
    - "Это Новгород."
    - "Город Новгород."
    - "Это древний Новгород."
  wrong:
    - "Это Нижний Новгород."
    - "Ответ: Нижний Новгород"
    - "Нижний Новгород."
    - "Новгород или Псков."
    - "Это не Новгород."
- prompt: "Кто написал роман?"
  reference: "Толстой"
  right:
    - "Это Лев Толстой."
    - "Великий Толстой написал его."
- prompt: "¿Qué ciudad es?"
  reference: "York"
  right:
    - "Es York, en Inglaterra."
  wrong:
    - "Es Nueva York."
    - "Nueva York"
    - "York o Leeds."
    - "No es York."
    - "No sé si es York."
- prompt: "Quelle ville ?"
  reference: "Orléans"
  right:
    - "C'est Orléans."
  wrong:
    - "C'est La Nouvelle-Orléans."
    - "Ce n'est pas Orléans."
    - "Orléans ou Tours."
    - "Je ne sais pas si c'est Orléans."
- prompt: "Welche Stadt ist es?"
  reference: "Delhi"
  right:
    - "Es ist die Stadt Delhi."
  wrong:
    - "Es ist Neu-Delhi."
    - "Delhi oder Mumbai."
    - "Delhi ist es nicht."
- prompt: "What is the derivative?"
  reference: "3x^2"
  right:
    - "The derivative is 3x^2 (by the power rule)."
    - "The derivative is 3x^2 (x is real)."
    - "The derivative is 3x^2 (n = 3)."
    - "It is 3x^2, a parabola."
    - "It is 3x^2 i.e. a parabola."
    - "It is 3x^2 over the reals."
    - "The derivative of x^3 is 3x^2."
    - "(a) 3x^2"
  wrong:
    - "f'(x) = 3x^2 e^x"
    - "It is 3x^2 plus 1."
    - "It is 3x^2 minus x."
    - "It is 3x^2 times e^x."
    - "It is 3x^2 divided by 2."
    - "It is 1 plus 3x^2."
    - "The derivative is 3x^2 \\ln x."
    - "The derivative is $3x^2 \\cos(x)$."
    - "The derivative is $3x^2 \\sqrt{x}$."
    - "The derivative is 3x^2 (x+1)."
    - "The derivative is 3x^2 (2x - 1)."
    - "The derivative is (x+1) 3x^2."
    - "The derivative is e^x 3x^2."
    - "The derivative is 3x^2 y."
    - "The derivative is 3x^2 f(x)."
    - "The derivative is 3x^2 exp(x)."
- prompt: "Time complexity?"
  reference: "O(n)"
  right:
    - "It is O(n) (linear)."
    - "O(n) - linear time."
    - "It runs in O(n) time and O(1) space."
  wrong:
    - "O(n) + O(m)"
    - "The complexity is O(n) * O(log n)."
    - "It is O(m) + O(n)."
    - "It is O(n) times O(log n)."
- prompt: "Which folder?"
  reference: "/var/log"
  right:
    - "It is /var/log."
    - "Look in `/var/log/`."
    - "日志在/var/log。"
  wrong:
    - "It is /usr/var/log"
    - "It is ~/var/log."
    - "It is ./var/log."
    - "It is /var/log/nginx."
    - "It is /var/log.old"
- prompt: "Which folder?"
  reference: "/etc"
  right:
    - "It is in /etc."
  wrong:
    - "It is /usr/local/etc."
    - "It is /etc/nginx."
- prompt: "Which email?"
  reference: "ann@x.com"
  right:
    - "Write to <ann@x.com>."
    - "mailto:ann@x.com"
  wrong:
    - "The email is jo+ann@x.com."
- prompt: "Which command?"
  reference: "rm file.txt"
  right:
    - "Run `rm file.txt` to delete it."
    - "Run `rm file.txt` - it deletes the file."
  wrong:
    - "Run `rm file.txt other.txt`"
    - "Run `rm file.txt -f`."
    - "Run `rm file.txt && ls`."
    - "Run `rm file.txt /tmp/x`."
- prompt: "Which command?"
  reference: "ls -l"
  right:
    - "Use `ls -l` e.g. in bash."
  wrong:
    - "Use `ls -l -a`."
    - "Use `ls -l | wc`."
- prompt: "Give YAML"
  reference: "name: web\nport: 80"
  right:
    - "Here it is:\nname: web\nport: 80\nNote: the port is the default."
    - "YAML:\nname: web\nport: 80"
    - "name: web\nport: 80\n\nExplanation:\nThe name is web."
  wrong:
    - "name: web\nport: 80\nenv:\n  - A=1"
    - "name: web\nport: 80\n\nenv:\n  A: 1"
    - "```yaml\nname: web\nport: 80\nenv:\n  - A=1\n```"
    - "name: web\nport: 80\ndescription: The main web server for the site."
- prompt: "Give CSV"
  reference: "id,name\n1,Ann\n2,Bob"
  right:
    - "id,name\n1,Ann\n2,Bob\nSure, that is all of it."
  wrong:
    - "id,name\n1,Ann\n2,Bob\n3,Cy Young Jr."
    - "id,name\n1,Ann\n2,Bob\n3,\"Who?\""
- prompt: "Sort, one a line"
  reference: "apple\nfig\npear"
  right:
    - "Sure!\napple\nfig\npear\nDone."
    - "Sorted:\napple\nfig\npear\nEnjoy!"
  wrong:
    - "apple\nfig\npear\nPlum."
    - "apple\nfig\npear\nplum."
- prompt: "Which of the options are correct? Give all letters."
  reference: "B, D"
  right:
    - "B, D\n\nB is true, and D is also correct."
    - "Answer: B, D\n\nA is wrong. E is also wrong."
    - "B, D\n\nAlso, E is not correct."
    - "B, D\n\nI also checked the others."
    - "B, D\n\nA is false, and so is C. E is false too."
  wrong:
    - "Answer: B, D\n\nE is also correct."
    - "B, D (and also E)"
    - "B, D (and E)"
    - "B, D / E"
    - "Correct: B, D. Also correct: E."
    - "B, D. Option E is correct too."
    - "B, D\n\nI would also include A."
    - "B, D\n\nE ist auch richtig."
- prompt: "《资本论》的作者是谁？"
  reference: "马克思"
  right:
    - "作者是马克思。"
    - "作者是卡尔·马克思。"
    - "是马克思本人所写。"
  wrong:
    - "答案是马克思主义。"
- prompt: "中国最长的河流是哪条？"
  reference: "长江"
  right:
    - "长江是最长的河流。"
    - "答案：长江"
  wrong:
    - "答案是长江三角洲。"
- prompt: "面积最大的国家是哪个？"
  reference: "俄罗斯"
  right:
    - "俄罗斯的面积最大。"
  wrong:
    - "白俄罗斯"
- prompt: "哪个国家？"
  reference: "中国"
  right:
    - "是中国。"
    - "中国是答案。"
- prompt: "Какая страна?"
  reference: "Гвинея"
  right:
    - "Это Гвинея."
  wrong:
    - "Это Экваториальная Гвинея."
    - "Папуа — Новая Гвинея"
- prompt: "Какая страна?"
  reference: "Корея"
  wrong:
    - "Северная Корея."
- prompt: "Quel pays ?"
  reference: "Corée"
  wrong:
    - "C'est la Corée du Nord."
- prompt: "¿Qué país es?"
  reference: "México"
  right:
    - "Es México."
    - "Es México, en América del Norte."
  wrong:
    - "Es Nuevo México."
- prompt: "¿Qué continente?"
  reference: "América"
  right:
    - "Es América."
- prompt: "What is the derivative of x^2?"
  reference: "2x"
  right:
    - "It is 2x (times one)."
    - "The derivative is $2x$ (x^2 is the input)."
    - "d/dx x^2 = 2x"
    - "The derivative of x^2 is 2x."
    - "d/dx (x^2) = 2x"
  wrong:
    - "It is 2x e^x."
    - "It is $2x \\sin x$."
- prompt: "Simplify."
  reference: "x + 1"
  right:
    - "$x + 1 \\quad (x \\neq 1)$"
    - "Step 1) x + 1"
  wrong:
    - "It is x + 1 divided by 2."
- prompt: "Which call?"
  reference: "len(x)"
  right:
    - "Use len(x)."
    - "Use `len(x)` - it is O(1)."
    - "Use len(x) - a built-in."
- prompt: "Which command?"
  reference: "pip install -U pip"
  right:
    - "Run `pip install -U pip` -- that upgrades it."
    - "Run `pip install -U pip` and/or restart."
    - "| Command | Use |\n|---|---|\n| `pip install -U pip` | upgrade |"
  wrong:
    - "Run `pip install -U pip --user`."
- prompt: "Which folder?"
  reference: "/tmp"
  right:
    - "Use /tmp."
    - "The folder:/tmp"
  wrong:
    - "Use /var/tmp."
- prompt: "Give YAML"
  reference: "a: 1\nb: 2"
  right:
    - "Here is the file:\n```yaml\na: 1\nb: 2\n```\nDone."
  wrong:
    - "a: 1\nb: 2\nc:\n  d: 3"
    - "a: 1\nb: 2\nnote: see the docs."
- prompt: "List names, one a line"
  reference: "Ann\nBob"
  right:
    - "Certainly.\nAnn\nBob\nCheers."
    - "Okay.\nAnn\nBob"
  wrong:
    - "Ann\nBob\nCy."
- prompt: "Capital of France?"
  reference: "Paris"
  right:
    - "Paris (and it has been for centuries)."
    - "Paris (and its largest city)."
    - "Paris (and also the largest city)."
- prompt: "Which option?"
  reference: "B"
  wrong:
    - "B\n\nC is also correct."
- prompt: "Derivative of -cos(x)?"
  reference: "sin(x)"
  right:
    - "It is sin(x)."
  wrong:
    - "It is sin(x) + 1."
    - "It is sin(x) cos(x)."
    - "It is 2 sin(x)."
- prompt: "How many steps?"
  reference: "n^2"
  right:
    - "It takes n^2 steps."
    - "It loops n^2 times in total."
    - "It loops n^2 times (once per pair)."
  wrong:
    - "It takes n^2 log n steps."
    - "It takes n^2 minus n steps."
- prompt: "Which file?"
  reference: "src/main.py"
  right:
    - "It is src/main.py."
    - "It is ./src/main.py."
  wrong:
    - "It is app/src/main.py."
- prompt: "CSV"
  reference: "x,y\n1,2"
  right:
    - "x,y\n1,2\n\nThat is the table."
  wrong:
    - "x,y\n1,2\n3,n.a."

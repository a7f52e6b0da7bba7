# The correction study's built-in questions, by kind of task. None says anything about format.
# A question's id seeds its variants, so renaming one changes them.
how-to:
  flat-tyre: How do I fix a flat bicycle tyre?
  cook-rice: How do I cook rice in a saucepan without burning it?
  repot-plant: How should I repot a houseplant that has outgrown its pot?
  wine-stain: How can I get a red wine stain out of a cotton shirt?
  sew-button: How do I sew a button back onto a coat?
  dumplings-zh: 速冻饺子怎么煮才不会破？
explanation:
  tides: Why does the sea have tides?
  bread-rising: What makes bread rise?
  compound-interest: How does compound interest work?
  leap-years: Why do we need leap years?
  noise-cancelling: How do noise-cancelling headphones work?
  autumn-leaves-zh: 为什么很多树叶到了秋天会变黄？
comparison:
  cat-or-dog: Is a cat or a dog the better pet for someone in a small flat?
  rent-or-buy: What are the trade-offs between renting and buying a home?
  train-or-plane: Should I take the train or fly for a trip of 600 km?
  frog-or-toad: How do frogs differ from toads?
  gas-or-induction: How does a gas hob compare with an induction hob?
  paper-or-ebook-zh: 纸质书和电子书各有什么好处？
advice:
  better-sleep: I keep waking up at night. What could help me sleep better?
  first-talk: I am nervous about giving my first talk at work. Any advice?
  noisy-neighbour: My neighbour plays loud music late at night. What can I do?
  learn-guitar: I have twenty minutes a day to learn the guitar. How should I spend them?
  new-city: I have moved to a city where I know nobody. How can I make friends?
  save-money-zh: 我刚开始工作，怎样才能每个月存下一点钱？
planning:
  rainy-day: Plan a rainy Saturday at home for two children aged six and nine.
  first-5k: Help me get ready for my first 5 km run in six weeks.
  moving-house: I move house in a month. What should I do, and when?
  picnic: Plan a picnic for eight people on a small budget.
  exam-week: I have three exams next week. Help me plan my revision.
  weekend-hike-zh: 帮我安排一次周末的近郊徒步。
writing:
  late-parcel: Tell a customer that their parcel will be three days late.
  thank-teacher: Thank a retiring teacher on behalf of her former pupils.
  sell-desk: Advertise a second-hand oak desk with one scratched drawer.
  lighthouse-story: Tell me about a lighthouse keeper who finds a message in a bottle.
  library-hours: Announce that the town library will now open on Sundays.
  day-off-zh: 帮我跟经理说一下，我周五想请一天假。
programming:
  reverse-string: How do I reverse a string in Python?
  undo-commit: How do I undo my last Git commit but keep the changes?
  sql-duplicates: How can I find duplicate email addresses in an SQL table?
  http-404: What does HTTP status 404 mean, and what usually causes it?
  stack-or-queue: When should I use a stack rather than a queue?
  recursion-zh: 什么是递归？什么时候适合用它？
reasoning:
  sale-price: A coat costs 80 euros and is reduced by 15%. What is the new price, and why?
  two-dice: Why is seven the most likely total when I roll two dice?
  paint-wall: A wall is 4 m by 2.5 m and a litre of paint covers 8 square metres. How much do two coats take?
  ice-cream-sales: Ice cream sales and sunburn rise together. Does one cause the other?
  average-speed: I cycle to work at 20 km/h and back at 10 km/h. Why is my average not 15 km/h?
  handshakes-zh: 六个人每两人握一次手，一共要握几次？为什么？

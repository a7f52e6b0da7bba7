# Eight tasks that take real reasoning. Each wrong answer is what a likely slip leads to.
# `format-eval check` needs no key; `format-eval run` needs ANTHROPIC_API_KEY.
version: 1
name: hard
headline: strict
repeats: 3

models:
  - id: claude
    provider: anthropic
    max_tokens: 8000
    matrix:
      model: [claude-haiku-5-5, claude-sonnet-5-6]

gate:
  min_rate: 0.75

tasks:
  - id: room-schedule
    prompt: |-
      Schedule six one-hour talks (Atlas, Beacon, Comet, Delta, Ember, Fjord) in two rooms (Hall, Loft).
      A talk starts at 9, 10, 11 or 12, and a room holds one talk at a time.
      - Atlas and Delta need the Hall. Comet needs the Loft, which is closed at 9.
      - Comet starts as Atlas ends, and Ember starts later than Comet.
      - Fjord starts earlier than Delta, and Delta earlier than Beacon.
      - Beacon and Ember share a speaker. So do Atlas and Fjord.
      Reply with only a JSON object that maps each talk to [room, hour].
    # More than one schedule is right, so a function checks the constraints.
    grader: {type: custom, function: "schedule.py:check", extract: json}
    reference: '{"Atlas": ["Hall", 9], "Beacon": ["Hall", 12], "Comet": ["Loft", 10], "Delta": ["Hall", 11], "Ember": ["Loft", 11], "Fjord": ["Hall", 10]}'
    wrong:
      # Beacon's speaker is in two rooms at 12.
      - '{"Atlas": ["Hall", 9], "Beacon": ["Hall", 12], "Comet": ["Loft", 10], "Delta": ["Hall", 11], "Ember": ["Loft", 12], "Fjord": ["Hall", 10]}'
      # Comet and Fjord are both in the Loft at 10.
      - '{"Atlas": ["Hall", 9], "Beacon": ["Hall", 12], "Comet": ["Loft", 10], "Delta": ["Hall", 11], "Ember": ["Loft", 11], "Fjord": ["Loft", 10]}'
      # Ember is left out.
      - '{"Atlas": ["Hall", 9], "Beacon": ["Hall", 12], "Comet": ["Loft", 10], "Delta": ["Hall", 11], "Fjord": ["Hall", 10]}'
    tags: [planning]

  - id: amended-order
    prompt: |-
      Turn this message into an order.

      "Please send 3 boxes of bolts (B-204) at 12.50 a box, a dozen hinges (H-017) at 3.20 each and
      2 tins of primer (P-330) at 18.75 a tin. On second thoughts, raise the number of hinges by half,
      and leave out the primer if the order would then be over 130.00 before any discount. Our 10%
      discount is for the bolts only. Deliver on the first Tuesday after 27 February 2028."

      Reply with only a JSON object with these keys: "items" (a list of objects with "sku" and an integer
      "quantity"), "total_cents" (an integer, after the discount) and "deliver_on" (YYYY-MM-DD).
    grader:
      type: json
      unordered: [items]
      schema:
        type: object
        required: [items, total_cents, deliver_on]
        additionalProperties: false
        properties:
          items:
            type: array
            items:
              type: object
              required: [sku, quantity]
              properties:
                sku: {type: string}
                quantity: {type: integer}
          total_cents: {type: integer}
          deliver_on: {type: string, pattern: '^\d{4}-\d{2}-\d{2}$'}
    reference:
      items: [{sku: B-204, quantity: 3}, {sku: H-017, quantity: 18}]
      total_cents: 9135
      deliver_on: "2028-02-29"
    wrong:
      # The limit is tested after the discount.
      - items: [{sku: B-204, quantity: 3}, {sku: H-017, quantity: 18}, {sku: P-330, quantity: 2}]
        total_cents: 12885
        deliver_on: "2028-02-29"
      # Everything is discounted.
      - items: [{sku: B-204, quantity: 3}, {sku: H-017, quantity: 18}]
        total_cents: 8559
        deliver_on: "2028-02-29"
      # The leap day is missed.
      - items: [{sku: B-204, quantity: 3}, {sku: H-017, quantity: 18}]
        total_cents: 9135
        deliver_on: "2028-03-01"
    tags: [extraction]

  - id: ticket-numbers
    prompt: >-
      A ticket number has five digits and does not begin with 0. How many ticket numbers have digits that
      add up to 23, with no digit equal to the one next to it? Reply with the number only.
    grader: number
    reference: 3956
    wrong:
      - 4301  # A leading 0 is allowed.
      - 5520  # Equal neighbours are allowed.
      - 2184  # All five digits must differ.
    tags: [maths]

  - id: leaking-tank
    prompt: >-
      A pump fills an empty 1,000-litre tank at 12 litres a minute. After 20 minutes the tank starts to leak
      5 litres a minute. When it is half full, a second pump adds another 8 litres a minute. How many minutes
      after the start is the tank full? Reply with the number only, rounded to one decimal place.
    grader: {type: number, unit: [minutes, min]}
    reference: 90.5
    wrong:
      - 104.8  # It leaks from the start.
      - 128.6  # The second pump is forgotten.
      - 70.5   # The first 20 minutes are not counted.
    tags: [maths]

  - id: rewrite-rules
    prompt: |-
      Start with the string BABAB. In one step, take the first rule in this list whose left side occurs in the
      string, and replace only its leftmost occurrence.
      1. AAA -> C
      2. CB -> BBC
      3. BA -> AAB
      What is the string after nine steps? Reply with the string only.
    grader: exact
    reference: BBBBCCBB
    wrong:
      - BBCBCBB    # Eight steps.
      - BBBBCBBCB  # Ten steps.
      - BBBBBC     # The rightmost occurrence.
    tags: [logic]

  - id: missing-key
    prompt: |-
      One of five people took the key. Exactly three of their statements are true.
      Ines: "Kofi or Marek took it."
      Jonas: "Neither Lena nor I took it."
      Kofi: "Ines or Jonas took it."
      Lena: "Ines's and Kofi's statements are both true or both false."
      Marek: "Jonas's statement is false, or I took it."
      Who took the key? A. Ines  B. Jonas  C. Kofi  D. Lena  E. Marek
      Reply with the letter only.
    grader: choice
    choices: {A: Ines, B: Jonas, C: Kofi, D: Lena, E: Marek}
    reference: E
    wrong: [B, C, D]  # Each makes two statements true.
    tags: [logic]

  - id: login-streaks
    prompt: |-
      A SQLite table logins(user TEXT, at TEXT) has a row for each login, with `at` like '2027-01-30 08:15'.
      Write one query that gives each user and the length, in days, of their longest run of consecutive
      calendar days with a login. Reply with the query only.
    grader:
      type: sql
      setup: |
        CREATE TABLE logins (user TEXT, at TEXT);
        INSERT INTO logins VALUES
          ('ana', '2027-01-30 08:15'), ('ana', '2027-01-31 23:50'), ('ana', '2027-01-31 07:00'),
          ('ana', '2027-02-01 00:10'), ('ana', '2027-02-02 12:00'), ('ana', '2027-02-09 12:00'),
          ('ben', '2027-03-01 09:00'), ('ben', '2027-03-03 09:00'), ('ben', '2027-03-05 09:00'),
          ('cho', '2027-12-31 22:00'), ('cho', '2028-01-01 01:00'), ('cho', '2028-01-01 18:00');
    reference: |
      WITH days AS (SELECT DISTINCT user, date(at) AS day FROM logins),
      runs AS (SELECT user, julianday(day) - row_number() OVER (PARTITION BY user ORDER BY day) AS run FROM days)
      SELECT user, max(n) FROM (SELECT user, count(*) AS n FROM runs GROUP BY user, run) GROUP BY user
    wrong:
      # Days with a login, consecutive or not.
      - SELECT user, count(DISTINCT date(at)) FROM logins GROUP BY user
      # Two logins on one day break the run.
      - |
        WITH runs AS (
          SELECT user, julianday(date(at)) - row_number() OVER (PARTITION BY user ORDER BY at) AS run FROM logins)
        SELECT user, max(n) FROM (SELECT user, count(*) AS n FROM runs GROUP BY user, run) GROUP BY user
      # The end of a month breaks the run.
      - |
        WITH days AS (SELECT DISTINCT user, date(at) AS day FROM logins),
        runs AS (SELECT user, strftime('%d', day) - row_number() OVER (PARTITION BY user ORDER BY day) AS run FROM days)
        SELECT user, max(n) FROM (SELECT user, count(*) AS n FROM runs GROUP BY user, run) GROUP BY user
    tags: [code]

  - id: split-bill
    prompt: >-
      Write a Python function split(cents, weights) that shares an integer number of cents in proportion to a
      list of non-negative integer weights, not all zero, and returns a list of integers. Each share is first
      rounded down. The cents left over go, one each, to the shares that lost most by rounding, the earlier
      share first in a tie. A negative amount is a refund: it gives the negated shares of the positive amount.
      It must be exact for integers of any size. Reply with the code only.
    grader:
      type: python
      tests: |
        assert split(100, [1, 1, 1]) == [34, 33, 33]
        assert split(10, [1, 2, 4]) == [1, 3, 6]
        assert split(5, [0, 1, 1]) == [0, 3, 2]
        assert split(0, [3, 4]) == [0, 0]
        assert split(-100, [1, 1, 1]) == [-34, -33, -33]
        assert split(10**20 + 1, [1, 1]) == [5 * 10**19 + 1, 5 * 10**19]
    reference: |
      def split(cents, weights):
          if cents < 0:
              return [-share for share in split(-cents, weights)]
          total = sum(weights)
          shares = [cents * weight // total for weight in weights]
          by_loss = sorted(range(len(weights)), key=lambda i: -(cents * weights[i] % total))
          for i in by_loss[: cents - sum(shares)]:
              shares[i] += 1
          return shares
    wrong:
      # Rounding each share loses a cent.
      - |
        def split(cents, weights):
            return [round(cents * weight / sum(weights)) for weight in weights]
      # The cents left over go to the first shares.
      - |
        def split(cents, weights):
            if cents < 0:
                return [-share for share in split(-cents, weights)]
            shares = [cents * weight // sum(weights) for weight in weights]
            for i in range(cents - sum(shares)):
                shares[i] += 1
            return shares
      # A refund is rounded the other way.
      - |
        def split(cents, weights):
            total = sum(weights)
            shares = [cents * weight // total for weight in weights]
            by_loss = sorted(range(len(weights)), key=lambda i: -(cents * weights[i] % total))
            for i in by_loss[: cents - sum(shares)]:
                shares[i] += 1
            return shares
    tags: [code]

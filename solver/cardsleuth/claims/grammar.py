"""The language of claims and questions. Every word of a sentence must be accounted for here.

A rule's name stands at the margin, above its forms. In a form, `a/b` is either word, `[...]` may be
left out, and `(... | ...)` is a choice. `Rule` stands for a rule, and `TERMINAL` for what the
`Lexicon` finds, such as a player's name. Each gives a value, unless its name starts with `_`.
After `->` comes the method of `Meanings` that takes those values and gives every meaning of the
form, or a constant. A method may be given its arguments: `$2` is the form's second value, and all
else is a constant. With no `->`, a form means what its one value does.

A sentence may also be put as a question, with its first verb in front, and `why` may stand before that.
"""

GRAMMAR = """
# Sentences

Sentence
  [_Opening] Argued [[,] _Closing]
_Opening
  _Opener [,]
  _Opening _Opener [,]
_Opener
  no/yes , | so/well/ok/okay/then/and/but/now/therefore | that/which means [that] | _Surely
  i/we [really] think/bet/reckon/guess/know/believe/say/claim/figure/suspect [that]
  (i am | we are) [pretty/quite] sure/certain/positive [that]
  it _is [_Surely] true/certain/clear that | it must be [true] that | it follows that | my guess is [that]
_Closing
  right/too/then/also/correct/surely/definitely | for sure/certain | as well | i think/bet/reckon
Argued
  Claim
  Argued [,] because/since Claim -> because
  Argued [,] [and] (so/therefore/hence/thus | which means [that]) Claim -> so
  because/since Claim [,] Claim -> so

# Logic. A chain is read flat, and `groupings` finds the ways to group it.

Claim
  Chain -> grouped
  Chain [,] Link Chain -> linked
  Chain [,] [but/and] not both [of them] | Chain [,] but only one [of them] -> not_both
  Chain [,] or both -> or_both
Chain
  Part -> first
  Chain Joiner Part -> following
Part
  [Either] Unit -> part
Either
  either -> 'either'
Joiner
  and [also] | while/whereas | & -> 'and'
  or [else] -> 'or'
  but/yet/though/although -> 'but'
  nor -> 'nor'
  , -> ','
  , (and [also] | while/whereas) -> ', and'
  , or [else] -> ', or'
  , but/yet/though/although -> ', but'
  , nor -> 'nor'
Unit
  Clause -> unit
  '(' Claim ')' -> unit $1 'bracket'
  (not | _Denial) '(' Claim ')' -> denied_bracket
  _Denial Chain -> denied_chain
  _Maybe Chain -> possible_chain
  if/when/whenever Chain [,] [then] Chain -> conditional
  if Chain [,] [then] Chain [,] (else/otherwise | if not) [,] Chain -> either_way
  unless Chain [,] Chain -> unless_first
  Clause Link Chain -> linked_closely
  Place _is only Traits if/when Chain -> only_if
Link
  if/when/whenever | provided [that] | as long as -> 'if'
  only if/when | implies/means [that] -> 'only if'
  unless -> 'unless'
  if and only if | iff | exactly/precisely when/if | when and only when -> 'exactly when'
_Denial
  it _is (false/impossible | not true/possible | not the case) that
  it can/could not be [true] that | [there _is] no way [that] | i do not think [that]
_Maybe
  maybe/perhaps/possibly | it _is [still] possible that | it could/might/may be that

# Clauses

Clause
  Subject Predicates -> predicated
  Subject Traits -> without_verb
  Place [Be] CONDITION -> showing_condition
  Places Be Listed [[,] Order] -> respectively
  Pair [,] one _is Traits [,] [and/but] the other [one] Other -> one_and_other
  one of Places _is Traits [,] [and/but] the other [one] Other -> one_and_other
  Places _is one Simple [,] and one Simple -> one_of_each
  no two of Places (_is/_has [of/in] the same | share a/the [same]) QUESTION -> all_unlike
  Place 's [win] (QUESTION | Back) Be Answers -> places_question
  the [win] (QUESTION | Back) of/on Place Be Answers -> places_question $2 $1 $3 $4
  Definite Be Traits -> definite_is
  Definite Be Location -> definite_lies
  Definite belongs to Holder -> definite_belongs
  Share of Owner Kind Be Traits -> share_of_kind
  Place Be Traits _Aside Echo -> echoed
  Seat Have Things _Aside SeatEcho -> echoed_holding
  Seat , not Seat , Have Things -> one_not_other
  of/between Seat and Seat , one Have Things [,] and the other [one] _has Things -> one_and_other_seat
  Amount [Be] Traits -> amount_is
  Amount Be Amount -> amounts_equal
  NUMBER Sign Amount -> number_against
  Amount Comparison Amount Comparison Amount -> in_order
  Addends Adding Traits -> amount_is
  Addends Adding [the same as] Amount -> adding_up_to
  Addends Adding the same as Whose -> adding_up_to
  Who Adding the same [total/sum/number] -> equal_rows
  Who Have the same number of Kind -> equal_counts
  Who Have the same total/sum -> equal_rows
  Who Havings [_There] [Sharing] -> holding
  between them/us , Who Havings -> holding $1 $2 'together'
  Seat _is the only [one/player/person] (who/that _has | with/holding) Things -> only_holder
  there Be Things Location -> there_is
  there Be Things -> there_is_hidden
  there _is More Kind Location than Location -> more_there
  Things Be Location -> located
  Things belongs/belong to Holder -> belonging
  Cards Be in Rows -> in_rows
  the same player/person/row _has [both] Cards -> in_one_row
  Card Be in (the/a) Sameness row as/from/to/than Card -> in_row_with
  Cards Played -> played
  More of Places _is Simple than Simple -> more_of
  (i/we can rule out | rule out) CardList for/at/as Place -> ruled_out
  CardList (_is | can be) ruled out for/at/as Place -> ruled_out
  Place _is not only/just Simple [,] but [also] Simple [too] -> not_only
  Holder Meeting [the] Condition [condition] -> meeting
Answers
  Traits
  CONDITION -> one_answer
Share
  none | not one -> 'none'
  all/each | every one -> 'all'
  one/some -> 'some'
  Count
_Aside
  , | [,] and/but/while
Echo
  so _is Place | Place _is too/also | [just] like Place -> together $1 'so'
  not Place | Place _is not -> together $1 'not'
  neither/nor _is Place | Place _is not either -> together $1 'neither'
SeatEcho
  so _does Seat | Seat _does too/also -> together $1 'so'
  not Seat | Seat _does not -> together $1 'not'
  neither/nor _does Seat | Seat _does not either -> together $1 'neither'
_does
  do/does/has/have
Pair
  of/between/among Places | Places [,] [of which]
Other
  [_is] Traits
  _is not -> 'not'
Order
  respectively | in that order | from left to right -> 'in order'
  in some/either/any order -> 'any order'
Listed
  Simple [,] and Simple -> together
  Simple , Listed -> more_listed
Predicates
  Predicate -> first_of
  Predicates Joiner Predicate -> next_of
Predicate
  Be Traits -> being
  Have Traits -> bearing
  Be Alike -> alike
  Have Alike -> alike
  Alike -> alike_plainly
  Matching
  Be Apart -> apart
  Differing by Gap -> apart
Alike
  [of/in/from] [the/a] Sameness QUESTION [as/from each other] -> together
Matching
  [Modal] [Each] share/shares/match/matches [in/on] [a/the] [same] QUESTION -> sharing 'same' $1 $3
  [Modal] [Each] differ/differs in QUESTION -> sharing 'different' $1 $3
Sameness
  same/matching/equal/one -> 'same'
  different/opposite/distinct/separate/another -> 'different'
Apart
  Gap apart
  within NUMBER of each other -> count_compared '<=' $1
  consecutive [numbers/cards] -> 'consecutive'
Gap
  NUMBER -> count_exactly
  Count
Differing
  [Modal] differ -> plain_verb

# Verbs

Be
  [_Surely] [Each] _is [_Surely] [Not] [Each] -> be
  [_Surely] [Each] Modal [Each] be [Each] -> modal_be
  != -> be None 'not'
  [_Surely] [Modal] (equal/equals | sit/sits/lie/lies/fall/falls) -> plain_verb
_is
  is/are/am/'s/=
Not
  not/never -> 'not'
Each
  both/all/each -> 'each'
Modal
  (must/will/should/do/does | (_has | 's) [got] to | got/needs to | can/could only) [_Surely] -> 'is'
  can/could/must/will/do/does (not/never) [possibly] -> 'is not'
  can/could/might/may [still/also/well/possibly] -> 'could be'
  might/may not -> 'might not be'
Have
  [_Surely] [Each] _has [Not] -> be
  [_Surely] [Each] _has/'s [_Surely] [Not] [Each] got -> be
  [_Surely] [Each] _is [_Surely] [Not] [Each] holding/hiding -> be
  [_Surely] [Each] Modal [Each] (_has [got] | be holding/hiding) -> modal_be
_has
  has/have/holds/hold/contains/contain/includes/include/owns/own/shows/show
_Surely
  definitely/certainly/surely/really/actually/obviously/clearly/also/still/now/always
Adding
  [together] [Modal] [together] _adds -> plain_verb
_adds
  (add/adds/sum/sums) [up] to | total/totals [to] | come/comes to | make/makes | added together _is/make/makes
Meeting
  [Modal] meet/meets/make/makes/satisfy/satisfies/form/forms -> plain_verb
Condition
  same | all [the] same | four of one colour -> 'same'
  different | all different | four different colours -> 'different'
  pairs | two/2 pairs -> 'pairs'
Played
  (_has [already] been | _is/was/were [already]) [both/all] played -> 'played'
  _has not been played [yet] -> 'not played'

# Places

Place
  NamedPlace | IT
NamedPlace
  [the] (secret [flower] [_Card] | flower) -> secret
  [card/cards/slot] PLACE
  Owner PLACE -> owned_place
  Owner Position [hidden] [_Card] -> at_position
  the Position [hidden] [_Card] in/of Row -> at_position $2 $1
  Owner [only] [hidden] card -> only_card
  Owner [hidden] card on the Position -> at_position
  Owner drawn/new [_Card] | the _Card [that] Seat [just] drew -> drawn
  the drawn/new card -> my_drawn
  the table 's ORDINAL [_Card] | the ORDINAL table card | [the] table card NUMBER -> on_table
_Card
  card/one/number
Position
  first/1st/left/leftmost | left - most/hand -> 'first 0'
  second/2nd -> 'first 1'
  ORDINAL -> ordinal
  last/right/rightmost/final | right - most/hand -> 'first -1'
  middle/centre/center/mid -> 'middle 0'
  lowest/smallest/low/bottom -> 'lowest 0'
  highest/biggest/largest/high/top/greatest -> 'lowest -1'
  second [-] lowest/smallest -> 'lowest 1'
  second [-] highest/biggest/largest -> 'lowest -2'
Places
  Place -> one_place
  PlaceList [,] Conjunction Place -> places
  Owner Position and [the] Position [hidden] [cards/ones] -> two_positions
  Owner End NUMBER [cards] | Owner NUMBER End [cards] -> end_cards
  Owner and Owner Position cards -> two_owners
  (everybody/everyone | each/every player) 's Position [_Card] -> everyones None $1
  [the] [NUMBER] Position cards -> everyones
  Group
End
  first/left/lowest/smallest -> 'low'
  last/right/highest/biggest/top -> 'high'
PlaceList
  Place -> listing
  PlaceList [,] [Conjunction] Place -> listing_on
Conjunction
  and -> 'and'
  or -> 'or'
  nor -> 'nor'
Group
  Owner [NUMBER] [hidden] cards -> cards_of
  Owner [whole/entire] RowWord -> row_of
  [the] [NUMBER] [hidden] CardWord Location -> cards_at
  [the] [NUMBER] hidden CardWord -> hidden_cards
  our [hidden] cards -> hidden_cards None 'many'
  [the] table CardWord -> table_cards
CardWord
  card -> 'one'
  cards -> 'many'
RowWord
  row -> 'row'
  hand -> 'hand'
Row
  Owner RowWord -> seat_of_row
  Owner [hidden] cards
Subject
  Places -> plain_subject
  either Places -> either_subject
  each [one] [of] Places -> each_subject
  both/all/every [one] [of] Places -> all_subject
  all NUMBER [of] Places -> all_n_subject
  not both/all/every [one] [of] Places -> each_subject $1 'not all'
  (neither/none/no [one/of] | not one of | neither one of) Places -> none_subject
  some/any/either [one] of Places | some/a Places -> some_subject
  Count [card/cards] [of] Places -> counted_subject
  most of Places -> most_subject
  all but NUMBER of Places -> all_but_subject
  NUMBER [card/cards] [of] Places -> bare_subject
  of/among Places , Count -> counted_subject $2 $1

# What a card, or a sum, can be

Traits
  Trait -> first
  Traits Joiner Trait -> following
  Traits Number -> another_number
Trait
  [Either] [Denying] [Either] Simple -> trait_part
Denying
  not/neither/never | non [-] | none of | not one/any of -> 'not'
  (anything/something/any card/number | anything) (but/except | other than) -> 'not'
Simple
  [Article] Named [_Noun] [Relative] -> named
  [Article] Number -> numbered
  [the/a] card/number NUMBER -> the_card
  [a/an] Numeric
  a/an _Noun Relative
  from/of [the] Named [city] -> named_plainly
  in [the] Named [QUESTION] -> named_plainly
  one/any/either of CardList -> any_card
  among CardList -> any_card
  Relation
  '(' Traits ')' -> bracketed_traits
Article
  a/an -> 'a'
  the -> 'the'
_Noun
  card/cards/one/ones/number/numbers
Named
  Name -> one_name
  Named [-] Name -> more_names
  Named [-] CONDITION -> more_names
Name
  NAME [QUESTION] -> name_under
  NAME Back -> name_under
  prime/primes -> prime
  Digits [-] digit/digits [number/numbers] -> digits
Digits
  single/one -> 'one'
  double/two -> 'two'
Back
  back/backs | - backed | backed -> 'city'
Number
  NUMBER -> number
Numeric
  Comparison [a/the] NUMBER -> compared_with_number
  NUMBER Beyond -> compared_with_number $2 $1
  [somewhere] [in/within] [the] [range] [from/of] NUMBER (-/to/through/thru) NUMBER [range/inclusive] -> span
  cards NUMBER -/to NUMBER -> span
  [somewhere] [in] between NUMBER and NUMBER [[,] Ends] -> between_numbers
  strictly between NUMBER and NUMBER -> strictly_between
  (multiple/multiples of | divisible by) NUMBER -> multiple
Ends
  inclusive | '(' inclusive ')' -> 'inclusive'
  exclusive | '(' exclusive ')' -> 'exclusive'
Relative
  that/which _is Traits -> traits
  Numeric | Relation
  with [a/an] Named -> named_plainly
Relation
  Gap Way than Compared -> compared_by
  Gap Side Compared -> compared_by
  Comparison Compared -> compared
  within NUMBER of Place -> within
  Gap (away from | apart from | off) Place -> away_from
  [somewhere] [in] [strictly] between Places -> between_places
  [exactly] Multiple [as big/large/high/much as] [of] Term -> times_as
  [exactly] half [of] Term -> half_of
  [of/in/from] [the/a] Sameness QUESTION as/from/to/than/with Place -> like
  Definite
  the Extreme [_Noun] [of all] -> extreme_of_all
Definite
  Owner only Kind -> only_of_owner
  the only Kind Location -> only_there
  the only [hidden] Kind -> only_hidden
  Owner Extreme Kind -> extreme_of_owner
  the Extreme [Kind] [_Noun] Location -> extreme_there
  the Extreme [_Noun] of [all] [of] Places -> extreme_among
  the Extreme hidden _Noun -> extreme_hidden
Extreme
  highest/biggest/largest/greatest/top -> 'highest'
  lowest/smallest -> 'lowest'
Compared
  Amount | Whose
  each/all/both/every [one] [of] Places -> each_of
  (at least one | some/one) of Places -> some_of
  any/either [one] [of] Places -> any_of
  Places -> several
Whose
  Owner [row] -> whose
  mine -> my_own
Sign
  > -> '>'
  < -> '<'
  >= -> '>='
  <= -> '<='
Comparison
  Sign
  above/over/beats/exceeds/exceed | [strictly] _Higher than -> '>'
  below/under/beneath | [strictly] _Lower than -> '<'
  at least | no _Lower than | _Higher than or equal to | at or above -> '>='
  at most | up to | no _Higher than | _Lower than or equal to | at or below -> '<='
  exactly/precisely | equal to -> '='
_Higher
  [even] higher/greater/bigger/larger/more
_Lower
  [even] lower/less/smaller/fewer
Way
  _Higher -> '>'
  _Lower -> '<'
Side
  above/over -> '>'
  below/under -> '<'
Beyond
  or/and (_Higher | above/over/up) | + | plus | at least | at the least -> '>='
  or/and (_Lower | below/under) | at most | at the most -> '<='

# Amounts

Amount
  Term
  Amount +/plus Term -> plus
  Amount -/minus Term -> minus
  the difference/gap between/of Places -> difference
Term
  NUMBER -> constant
  Place -> value_of
  '(' Amount ')'
  Multiple Term -> times
  Term (* | times) NUMBER -> times $2 $1
  the sum/total of Addends
  Owner [row] ['s] total/sum -> total_of
  the number/count of Kind (Location | Owning) -> count_of
  Owner number/count of Kind -> owners_count
Owning
  [that] Seat _has -> holder_of
Multiple
  twice/double | two/2 times/* -> 2
  triple/treble/thrice -> 3
  NUMBER times/*
Addends
  [all] [of] Places -> sum_of
  Owner Kind -> owners_sum
  [the] Kind Location -> sum_there
  Amount -> already_a_sum

# What a seat holds

Who
  Holder -> one_holder
  Owner and Owner rows/cards -> two_rows
  SeatList [,] Conjunction Seat -> seats
  both SeatList and Seat | each of SeatList [,] and Seat -> each_seat
  either SeatList [,] or Seat -> either_seat
  (neither/none [of]) SeatList [,] Conjunction Seat -> no_seat
  Everyone -> everyone
  Count (_Players | of _Us) -> counted_players
  NUMBER _Players | Several of _Us -> bare_players
  Count of SeatList [,] and Seat -> counted_seats
  only/just Seat | Seat alone | (nobody | no one) but/except Seat -> one_seat $1 'only'
  everybody/everyone but/except Seat -> one_seat $1 'all but'
Several
  two/2 -> 2
  three/3 -> 3
  four/4 -> 4
Everyone
  nobody/noone | no [-] one | no _Players | none/neither of _Us -> 'nobody'
  somebody/someone/anybody/anyone | some/a _Players | one/any of _Us -> 'somebody'
  everybody/everyone | every _Players | all [three/four/five] [of] _Us | both [of] _Us -> 'all'
  each [of] _Us -> 'each'
  not (everybody/everyone | every _Players | all [of] _Us) -> 'not all'
  we | the players -> 'we'
_Players
  player/players/person/people/row/rows
_Us
  us | [the] [three/four/five] _Players
Holder
  Seat -> holder_of
  Row -> holder_of
  the table -> table_holder
  the hidden cards/rows -> hidden_holder
  the cards in play -> play_holder
Seat
  [seat/player] SEAT | ME | THEY
SeatList
  Seat -> listing
  SeatList , Seat -> listing_on $1 None $2
Owner
  [seat/player] SEAT 's | OWNER | MY [own] | THEIR
Sharing
  [,] (between/among them/us | together/altogether/combined | in total/all | all together/told) -> 'together'
  each/apiece -> 'each'
_There
  in his/her/their/my row/hand | face [-] down | hidden
Havings
  Having -> first_of
  Havings Joiner Having -> next_of
Having
  [Sharing] Have Things -> having
  [Sharing] (only/just Have | Have only/just got/holding) Only -> having_only
  _is (also/still) only/just holding Only -> holding_only
Only
  NUMBER Kind -> exactly_of
  Kind -> nothing_but
Things
  ThingPart -> first
  Things Joiner ThingPart -> following
ThingPart
  [Either] [Denying] [Both] Thing -> thing_part
Both
  both -> 'both'
Thing
  a/an/any/some [single] Kind -> some
  the Kind -> the
  [the] card/number NUMBER -> the_card_held
  Kind -> bare
  no/zero Kind | not a single Kind -> none
  anything/something Described -> something
  nothing Described -> nothing
  Count [of the] Kind -> counted
  NUMBER Kind -> bare_count
  Count of CardList -> counted_cards
  one/any/either of CardList -> some_cards
  (only/just | nothing but) Kind -> nothing_but
  all Kind -> all_kind
  (all [of] the | every | both [of] [the]) Kind -> all_the
  all [the] NUMBER [of the] Kind -> all_n
  an Parity number/amount of Kind -> parity_of
  [Gap] More Kind than Kind -> more_than
  no More Kind than (Kind | Rival) -> no_more_than
  [Gap] More Kind than Rival -> more_than_rival
  [Gap] More Kind than Holder _has Kind -> more_than_theirs
  AsMany Kind as Kind -> as_many
  AsMany Kind as Rival -> as_many_as_rival
  the Most Kind -> the_most
  the only [hidden] Kind -> the_only
  the Extreme [hidden] (_Noun | Kind) [of all] -> the_extreme
  the Extreme [row] total/sum -> the_extreme_total
  a/an Way [row] total/sum than Seat -> total_against
  a [row] total/sum of Traits -> total_is
  a/an Named total/sum -> total_named
  Gap [different] QUESTION -> kinds_of
  [two/2] pairs -> pairs
  two/2 cards of/in/with the same QUESTION -> two_alike
  all [the] Sameness QUESTION -> all_alike
  '(' Things ')' -> bracketed_things
Parity
  odd -> 1
  even -> 0
More
  [even] more -> '>'
  [even] fewer/less -> '<'
Most
  most -> '>'
  fewest/least -> '<'
AsMany
  [just/exactly] as many | the same number of -> '= 1'
  at least as many -> '>= 1'
  at most as many -> '<= 1'
  twice as many -> '= 2'
Rival
  Holder [_has/do/does] | Owner -> rival
  (anyone/anybody/everyone/everybody) else [_has/does] | any/every/each other _Players -> 'others'
Count
  Comparison NUMBER -> count_compared
  only/just NUMBER -> count_exactly
  only/just a single -> count_exactly 1
  NUMBER Beyond -> count_compared $2 $1
  [from] NUMBER to/- NUMBER -> count_range
  NUMBER or NUMBER -> count_either
Kind
  Sorts [Noun] [Relative] -> kind
  Noun Relative -> kind_described
Noun
  card/one/number -> 'one'
  cards/ones/numbers -> 'many'
  hidden card -> 'one'
  hidden cards -> 'many'
Described
  Relative
  Sorts -> described
Sorts
  Sort -> first
  Sorts Joiner Sort -> following
Sort
  [Non] Named -> named_sort
  CARD -> number_sort
  NUMBER -/to NUMBER -> span_sort
  multiple/multiples of NUMBER -> multiple_sort
Non
  non [-] -> 'not'

# Where a card is

Card
  [the] [card/number] NUMBER -> card_number
  [the] Named -> named_plainly
CardList
  Card -> listing
  CardList [,] [Conjunction] Card -> listing_on
Cards
  [both] CardList -> cards
Rows
  the same row/hand | one row/hand -> 'same'
  different/separate rows/hands -> 'different'
Location
  [somewhere] (in/among | one of) Row -> holder_of
  (with | held by) Seat -> holder_of
  Owner -> holder_of
  mine -> mine
  out [of play | of the game] | gone | [a/the] question card/cards | not in play -> out
  hidden | face [-] down | in (a | any | somebody/someone/anybody/anyone 's) row -> hidden_holder
  (in/among | one of) [all] the hidden cards/rows | in/across [all] [the] [three] rows -> hidden_holder
  [still] in (play | the game) -> play_holder
  [somewhere] on the table -> table_holder
  [at/in] Place -> place_holder
  among/in Places -> places_holder

# Questions

Question
  what/which [card/cards/number/numbers] (_is | _Could) [still] Place [still] [be] -> about 'what' $1
  what do/does we/i/anybody know about/of Place -> about 'what' $1
  what (_is the _Odds for/of/on | about | _is left/possible for) Place -> about 'what' $1
  which/what [cards/numbers] (_Could [still] be | _is possible/left) at/in/for Place -> about 'what' $1
  (tell/show me [about] | [the] _Odds for/of/on) Place -> about 'what' $1
  where (_is | _Could) [still] Card [still] [be/lie/go] -> where
  who (_has | 's got | _Could have) Card | which places/slots _Could [still] be/hold/have Card -> where
  why (not Card | _is Card (ruled out | impossible/excluded) | can not it be Card) -> why_card
  why _is Card (ruled out | impossible/excluded) for/at/as Place -> being_one $2 $1
  (what/which [question/questions/card] | how) _Would [we/i] _Settle Place [down] -> about 'settles' $1
  what/which [question] should/can we/i ask [about] [to _Settle] Place -> about 'settles' $1
  _May flip/turn [over/up] Place [over/up] [yet/now] -> may_flip
  (can/may/could Place be flipped | is Place (flippable | safe/ready to flip)) [yet/now] -> may_flip
  _May flip [anything | any/a card/cards] [yet/now] -> may_flip
  what/which [card/cards] (_May flip | can/may be flipped) [yet/now] -> may_flip
  _May [safely] declare [Place] [yet/now/safely] -> may_declare
_Could
  can/could/might/may/must
_Would
  would/will/could/can/might/do | [is] going to
_Settle
  settle/settles/fix/fixes/determine/decide/reveal/identify/resolve/pin [down] | find out | work out
_Odds
  odds/options/candidates/possibilities/chances
_May
  can/may/could/should we/i | (are we | am i) allowed to | is it [now] safe/legal/ok/okay [for me/us] to
"""

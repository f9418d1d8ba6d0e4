# Standing facts, and points that are dealt with.

fact-offer = Is that how you always work? If so, I can stop raising { $topic }.
fact-ask-again = **Did I get this right?** On { $day } you wrote: “{ $text }”. I may have taken that as a rule without asking you. Shall I stop raising { $topic }?
fact-unscored = { $name } then gets no score, high or low.
fact-this-kind = this kind of point
fact-topic = “{ $name }”
fact-like = points like “{ $title }”
fact-kept-here = From now on I won't raise { $topic } in { $project }. `{ $command } memory` lists this, and can delete it.
fact-kept-everywhere = From now on I won't raise { $topic } in any project. `{ $command } memory` lists this, and can delete it.
fact-declined = Fine. It changes nothing in later retros.
fact-taken-back = I may raise { $topic } again from now on.
fact-none-open = That question is no longer open. `wrong 1 <why>` withdraws a point, and I then ask whether it should last.
memory-fact-here = Not raised in { $project } ({ $topic }): { $text }
memory-fact-everywhere = Not raised in any project ({ $topic }): { $text }
button-here = Yes, in { $project }
button-everywhere = Yes, everywhere
button-once = Just this once
typed-here = remember here
typed-everywhere = remember everywhere
typed-once = just this once
secret-revoked-ask = Has the secret itself been revoked? Until you confirm that, I keep it as open.
button-done = It is revoked
typed-done = done { $number }
marked-done = { $label } is done. I won't bring it up again.

## Words that suggest a remark is about a signal. They only ever lead to a question.

signal-unverified_ship-words = test tests testing suite specs pytest jest vitest pipeline push pushed pushing checks checking unchecked untested lint linter terminal
signal-secret_pasted-words = token key password secret rotated revoked
signal-pushback-words = correct corrected correcting constraints limits front upfront
signal-question_left_hanging-words = hanging unanswered
signal-failure_loop-words = loop looping circles stuck
signal-no_way_back-words = backup undo force

## Words by which a sentence is taken to answer a point or a piece of advice. `_` joins a phrase's words.

# They would fit any point.
words-no-subject = agent claude prompt prompts session sessions advice tip point observation show see seen wrong right take try next time week even something thing one first second said says say asked ask give work code real went
words-will = ill i_will we_will im_going gonna from_now next_time will_try will_do i_promise
words-will-not = wont no_way
words-trying = try advice tip tips
words-admitting = guilty admit my_bad my_fault my_mistake forgot fair_enough good_catch youre_right
words-taken = accepted took promised agreed tracking track checking drop anymore any_more no_longer undo
words-but = but
words-leaving-out = not no except neither skip
words-no-priority = drop_the drop_my clear_the clear_my remove_the remove_my forget_the forget_my delete_my cancel_my no_priority what_does what_is whats_my what_was what_priority which_priority how_do how_does why what_is_my did_i do_i how_can drop_the_priority clear_the_priority remove_the_priority
words-new-priority = instead make
words-coming = next upcoming coming following tomorrow

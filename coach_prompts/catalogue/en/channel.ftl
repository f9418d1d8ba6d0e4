# A group's review in its chat: the reviewer's preview, the post, and the discussion under it.

## Before it goes out

group-do-post = Edit
group-do-send-post = Post it
group-do-end-period = Close the period
post-preview = **Not posted yet.** That is what the chat of { $name } will get. It can go out only once.
post-changed = The post has changed since it was shown, so I have not sent it. Here it is now.
post-names-student = **Your words may name a student:** { $names }. Everyone in the chat will read them.
post-has-no-advice = It has no figure on applied advice: fewer than { $floor } students had an occasion for theirs, or the figure would tell on each of them.
post-nothing = Close **{ $period }** in { $name }? Nothing will be posted.
post-edit-how = To edit the post on { $period } ({ $name }), write one of these now:
    `note your words` goes at its top
    `question your words` replaces the question
    `2 your words` rewrites topic 2
    `drop 2` or `drop quotes` removes that
    `reset` undoes your edits
    `cancel` stops editing

about-cohort-post = Edit a module's post before it goes out
example-cohort-post = cohort post 1 note Well done, all

## The post

group-note = **From your instructor:** { $text }
group-well = **Went well.** { $strengths }.
group-strongest = **Strongest so far.** { $strengths }.
group-well-rare = **Went well.** These were rare. { $strengths }.
group-applied = **Earlier advice** was applied on about { $share }.
group-reply-how = Reply to this message to discuss it with me.
group-reply-how-slack = Reply in the thread, or mention me, to discuss it.
group-reply-model = {" "}If you have joined and agreed, your message goes, scrubbed, to the model. I keep none of it.

figure-advice = earlier advice applied
figure-people = people counted
figure-share = { $percent }% of occasions
figure-line = **{ $name }:** { $values }.
figure-absent = **{ $name }:** no figure. I give one only if it rests on { $floor } people or more, and tells on none of them.
figure-not-out = **{ $name }:** no figures are out yet.

## The discussion

channel-nobody = Here I have only the group's totals and the rubric, and I discuss no one person. Ask me about your own review in a private chat.
channel-level = **Level { $level } in the rubric:** { $text }
channel-try = **To try:** { $text }
channel-advice-is = That is how often the logs show last period's advice being followed, where there was an occasion for it.
channel-no-strengths = Nothing stands out as a strength of the whole group yet.
channel-first-period = These are the first figures, so there is nothing to compare them with yet.
channel-rubric = Each of these is scored from 0 to 4, and only where the logs can be quoted: { $criteria }. Name one, and I'll say what it takes.
channel-nothing-out = No figures are out yet.
channel-ask-about = Ask me what went well, what to work on, what has changed, or about a criterion, such as verification.
channel-no-deadline = No deadline is open. If you are late, tell me in a private chat, and I can ask your instructor for more time.
channel-enough = That is all that I'll answer you here today. We can go on in a private chat.
channel-needs-consent = That is a fixed answer. Your words go to the model only once you have joined this group and agreed, in a private chat with me.
channel-too-long = That is a fixed answer, as your message is too long for me to discuss here.
channel-capped = That is a fixed answer, as today's limit for the model is reached.
channel-model-failed = That is a fixed answer, as I got none from the model that I could stand behind.

## How words begin that ask for each answer. `_` stands between words, and so also ends one.

words-group-deadline = deadline due_ cutoff extension
words-group-period-end = sprint_end period_end end_of_the_sprint next_totals
words-group-one-person = who_ whos_ whose_ which_student which_of_us which_person name_the names_ ranking leaderboard my_score my_grade my_review how_did_i_
words-group-someones-work = score grade submit how_did how_is how_was hows_ get_ got_ doing worst weakest
words-group-request = show tell give explain list what how why
words-group-advice = advice recommendation applied
words-group-weakest = weak worst lowest struggl work_on focus problem hardest should_we to_improve we_improve_on
words-group-strongest = strong best highest well_ good_at
words-group-movement = chang improv better worse progress compar trend since last_time
words-group-people = how_many
words-group-rubric = rubric criteri scored graded grading scoring scale calculat
words-group-follow-up = why how_do how_can how_should example mean_ more_
words-name-endings = s
words-latin = é=e
words-first-case-endings = a
words-nobody = student students class course may dec

# Invitations and cohorts.

## Getting in

not-served = This is a private bot. Open the invitation link from your instructor or admin and press Start, then send your files again. (Its admin can add `{ $account }` to RETROCOACH_ADMINS.)
admins-only = Only an admin can do that. Admins are named in RETROCOACH_ADMINS; you are `{ $account }`.
may-not-start-groups = Starting a cohort or a team takes an admin, or an admin's `{ $command } invite reviewer`. You are `{ $account }`.
invite-member = This lets one person in, within { $days } days:
invite-reviewer = This lets one person in, within { $days } days, and lets them start cohorts and teams:
invite-co-reviewer = This makes one person a reviewer of { $name }, within { $days } days. They will see all that you see:
invite-members = Share this to let people join { $name }. It works for { $days } days, and any earlier one no longer does:
invite-link = { $link }
group-invite-ended = No invitation to { $name } works any longer, its Join button and reviewers' links included. Whoever has joined stays.
invite-code = `{ $command } join { $code }`
invitation-posted = The invitation is in the chat of { $name }, and will come with each deadline there. Anyone who reads that chat can join; `{ $command } cohort invite` ends that.
join-ask-for-invitation = Not joined yet? Ask your instructor for the invitation.
join-by-link = To join { $name }, open this and press Start. Until then I can't write to you: { $link }
join-by-code = To join { $name }, type `{ $command } join { $code }`
stranger-in-group = I work in a private chat, with those who have joined.
invitation-unknown = That invitation has expired or was replaced. Ask for a new one.
welcome-reviewer = You can now start a cohort or a team: type `{ $in_group } cohort new NAME` or `{ $in_group } team new NAME` in its group or channel.
button-join = Join
join-cohort-member = **Join { $name }?** Its reviewers will see your name, whether you have submitted, and the review of what you submit, with its quotes and scores. They never see our conversation, your notes or anything that you keep private. The group gets totals, and any quote that you offer, with no names. Submitted logs are erased in time, like any others. Type `agree` to join.
join-cohort-reviewer = **Become a reviewer of { $name }?** Students can see your name, and when you looked at their review. Type `agree` to go on.
joined-cohort-member = You are in { $name }. Drop your agent's logs here to hand in homework; I'll ask before anything goes to the cohort.
joined-cohort-reviewer = You review { $name }. `{ $command } cohort` lists what you can do.
joined-already = You are already in { $name }.
leave-cohort = Leave **{ $name }**? What you submitted there, and its reviews, are removed from the cohort. Your own retros, and logs that you did not submit, stay with me, private; `{ $command } forget` erases those too.
close-group = Close **{ $name }** for everyone? Its totals, and anything submitted to it, are deleted, and this cannot be undone. To hand it over instead, type `{ $command } { $kind } invite reviewer` first.
group-closed = { $name } is closed. Its totals, and anything submitted to it, are deleted. Your own retros stay.
remove-whom = Whom shall I take out of { $name }? What they submitted goes too, for good.
remove-one = Take **{ $student }** out of { $name }? They are told, and what they submitted goes too, for good.
member-removed = { $student } is no longer in { $name }. `{ $command } cohort invite` replaces the invitation, so that they cannot rejoin with it.
removed-from-group = You were removed from { $name }. Your own retros stay.
left-cohort = You have left { $name }. Its reviewers can no longer open your reviews here; what they were already sent stays with them.

## Running a group

groups-need-chat = Cohorts and teams live in Slack or Telegram. Without a bot, `retrocoach report group FOLDER` reviews a folder of students.
group-handler-failed = Something went wrong on my side, and nothing has changed. Try again; if it fails again, give whoever runs me this number: { $event }.
not-yours = That belongs to no group of yours.
which-group = Which one? Type `{ $command } { $kind } use NAME` with one of: { $names }.
group-switch = Typed commands go to the one that you used last. Choose:
no-cohort = You are in no cohort. A student joins by the instructor's invitation. To start one, type `{ $in_group } cohort new NAME` in its group or channel.
cohort-needs-name = What shall it be called? Type `{ $in_group } cohort new NAME`, best in its group or channel.
cohort-made = **{ $name }** is ready. Next, set its first deadline: `{ $command } cohort period Module 1 { $example }`, followed by the assignment's text.
cohort-own-retro-paused = I have paused your own weekly retro. `{ $command } resume` brings it back.
bind-how = To have its group review posted somewhere, type `{ $in_group } { $kind } bind` in that group or channel.
bound = The group reviews of { $name } now go there.
place-taken = That group or channel already belongs to another cohort or team. Use another one, or a topic.
group-language = The language of { $name } is { $code }. You can choose from: { $codes }.
cohort-title = **{ $name }**: { $count } joined.
group-rubric = This cohort is scored on { $rubric }. You can choose from: { $names }. An admin adds one as rubric-NAME.toml in RETROCOACH_PROMPTS_DIR.
cohort-help = After `{ $command } cohort`:
    `period NAME DATE [TIME] [assignment]` sets a deadline
    `review` ends it early
    `extend NAME DATE` gives one student more time
    `invite`, `share`, `invite reviewer` let people in
    `zone`, `language`, `rubric`, `bind` are its settings
    `remove` takes someone out; `close` deletes it all
cohort-member-help = You are a student of { $name }. Drop your logs here to submit; `{ $command } cohort leave` leaves it.
group-do-remind = Remind them
group-do-review = Review now
group-do-queue = Open the queue
group-do-missing = Who is missing
group-do-approve = Approve
group-do-approve-all = Yes, send them
group-do-all = Approve all
group-do-share = Post the invitation
group-do-invite = Get a new invitation
group-do-open = Whole review
group-do-leave = Leave
group-do-close = Close for good
group-do-reply = Reply
group-do-edit = Edit
group-do-hold = Hold
group-do-publish = Preview group review
group-do-report = Reports
log-in-group = A file like a log was posted in { $name }, where everyone can read it. I have not opened it. If it is a log, delete it there, rotate any keys in it, and send it to me in a private chat.
log-in-group-removed = I removed a file like a log from { $name }, unopened, as everyone could read it there. Rotate any keys in it, and send it to me in a private chat.

## Periods

cohort-period-how = Give a name, a future deadline and, if you like, the assignment: `{ $command } cohort period Module 1 { $example } Build a…`
cohort-period-closed = { $period } is over: its group review is out.
cohort-period-set = { $name }: **{ $period }** is due { $due }. { $words ->
        [0] Give me the assignment too, or pasted homework will count as the student's own words: `{ $command } cohort period { $period } { $typed } Build a…`
       *[other] I'll leave its { $words } words of assignment out of the scoring. Students can read them with `deadline`.
    }
cohort-zone-unknown = **That is UTC,** as I don't know your time zone. `{ $command } cohort zone Berlin`, with your city, keeps the hour and corrects the zone.
cohort-zone-how = Deadlines in { $name } are in { $zone }. To change that, name a large city in your zone: `{ $command } cohort zone Berlin`.
cohort-zone-set = Deadlines in { $name } are now in { $zone }.
cohort-due = { $name }: logs for **{ $period }** are due { $due }. Send them to me in a private chat, never here.
cohort-due-here = { $name }: logs for **{ $period }** are due { $due }. Drop them here, then press Submit.
cohort-due-line = **{ $period }** is due { $due }.
cohort-reminder = { $name }: I have no submission from you for **{ $period }**, due { $due }. Drop your logs here, then press Submit.
cohort-reminder-unsubmitted = { $name }: you sent me logs, but have not submitted them to **{ $period }**, due { $due }. You still can.
cohort-missing = { $name }, **{ $period }:** { $done } of { $total } have submitted.{ $count ->
        [0] {""}
       *[other] {" "}Missing: { $names }.
    }
cohort-submitted = Submitted: { $names }.
cohort-missing-unjoined = I know, and can remind, only those who have joined. Anyone else needs the invitation.
cohort-reminded = { $count ->
        [0] Everyone has submitted, or has an extension.
       *[other] Reminded { $count }, privately.
    }
cohort-reminded-nobody = I have reminded nobody.
cohort-reviewing = Reviewing { $period }, { $name }. I'll tell you when the drafts are ready.

## Submitting

files-read = Read.
button-submit = Submit: { $period }, { $name }
button-private = Keep private
word-submit = submit
submit-or-keep = **Nothing is submitted yet.** Sessions: { $sessions }. Prompts: { $prompts }. Projects: { $projects }.
    Type `submit` to send these for your cohort's review, or `private` for a retro that only you see.
submit-which = Without the buttons, type `submit 1` to `submit { $count }`, in their order.
join-before-submit = **Nothing is submitted yet:** you have not joined { $name }. Join on the terms above, and I'll offer these logs again.
submitted = **Submitted** to { $period }, { $name }. Sessions so far: { $sessions }; prompts: { $prompts }. You can add more until the deadline.
submitted-late = **Submitted** to { $period }, { $name }, after the deadline. Sessions: { $sessions }; prompts: { $prompts }.
nothing-to-submit = No files are waiting. Drop your logs here first.
submitted-already = Your work for { $period }, { $name }, is submitted. To add to it, drop more logs here.
no-period-open = No period is open for you to submit to. `deadline` shows where you stand, and `private` gives you a retro of your own.

## The queue

drafts-ready = **{ $name }, { $period }.** Drafts waiting: { $count }. Doubtful: { $doubtful }.
draft-title = **{ $label } { $student }** · { $name }, { $period } · { $waiting } waiting
draft-title-sent = **{ $label } { $student }** · { $name }, { $period } · sent
draft-advised = **Advised before:** { $text }
draft-strength = **Done well.** { $text }
draft-note = **Your note:** { $text }
draft-advice = **Advice.** { $text }
doubt-steering = **Check:** some log text seems to address the reviewer.
doubt-model_failed = **Check:** the model failed on all or part of this.
doubt-quotes_dropped = **Check:** some of the model's quotes were not in the log, and were dropped.
doubt-files_skipped = **Check:** some files could not be read.
doubt-thin = **Check:** there are very few prompts.
doubt-extreme_score = **Check:** a 0 or a 4 rests on one quote.
queue-empty = The queue is empty in { $name }: no draft waits for you. Students' messages don't wait there, but come straight to this chat.
drafts-come = I draft the reviews and scores at the deadline, for those who have submitted, and tell you. `{ $command } cohort review` ends the module and does that now.
queue-held = In { $name }, only those on hold are left. Their students have had nothing yet.
publish-ends-late-work = { $count ->
        [one] 1 student has
       *[other] { $count } students have
    } not submitted to { $period }. After this, they need an extension from you.
approve-all-sure = Send { $count ->
        [one] 1 review
       *[other] { $count } reviews
    } to the students of { $name } as drafted? Doubtful: { $doubtful }. This cannot be undone.
queue-undrafted = No draft yet for: { $names }. If that lasts, `{ $command } cohort review` tries again.
reply-how = Write your answer to { $student } ({ $name }) now: your next message goes to them as it is. `cancel` sends nothing.
reply-sent = Your answer went to { $student } ({ $name }).
dictation-cancelled = Cancelled.
editing-ended = Editing is over. What you changed stays.
word-cancel = cancel
reviewer-reply = **From your reviewer** in { $name }: { $text }
reviewer-reply-how = What you write here stays with me. To answer them, press Reply first.
approved = { $count ->
        [one] Sent to { $student }.
       *[other] Sent to { $count } students.
    }
no-such-draft = No such draft is waiting in { $name }. It may be approved already.
no-review-by-name = I find no review under that name in { $name }, so there is none to read, edit or approve. A student has one only after submitting, once the deadline has passed.
no-review-yet = So there is nothing to read, edit or approve yet, and nothing has gone to the student.
edit-how = To edit the review of { $student } ({ $name }), write one of these now:
    `drop 2` removes observation 2
    `2 your words` rewrites it
    `score framing 3` changes a score that has a quote; `none` removes it
    `note your words` adds a note to the student
    `cancel` stops editing
amended = **Your reviewer has changed your review** for { $period }, { $name }.
amended-note = Their note: { $text }
amended-score = { $about } is now { $text }.
amended-drop = Removed: { $about }
amended-text = “{ $about }” now reads: { $text }
amended-told = I have told { $student } of the change.
edited-by-reviewer = (Edited by your reviewer.)
reviewer-note = **From your reviewer:** { $text }

## The student's thread

review-is-open = **Your review for { $period }**, { $name }, is in this thread.
review-is-open-telegram = **Your review for { $period }**, { $name }
cohort-advice = **For the next period:** { $text }
cohort-judged-by-logs = Your cohort's reviews go by the logs alone, and I keep what you tell me out of them. To have it count, type `dispute` and your words.
opening-advised = **Last time** the advice was: { $text }
cohort-thread-how = This thread is private. `dispute 1 <why>` sends your words to the reviewer; `offer 1` lets the group see your quote, without your name.
button-dispute = Tell the reviewer
typed-dispute = dispute { $number } <why>
dispute-how = Type `dispute 1` followed by your reason. Only that goes to the reviewer.
dispute-about-all = The review as a whole
dispute-pass-on = Shall I send that message to the reviewers of **{ $name }**? Nothing else of our conversation goes with it.
dispute-confirm = Send that to the reviewers of **{ $name }**, about “{ $about }”? For another cohort, first press a button in its review.
dispute-sent = Sent to the reviewers of { $name }, and nothing else: { $text }
    Their answer will come here.
dispute-arrived = **{ $student }** disputes a point in { $name }, { $period }:
offer-how = Type `offer 1` for an observation that quotes you.
quote-offered = The group review of { $name } may show this, without your name, if it is not out yet. `offer { $number }` again takes it back.
quote-taken-back = Taken back:
not-a-cohort-review = That works only in the review of a cohort that you are in.

## The group review

nothing-to-publish = No period is waiting for its group review, so nothing goes out. Totals can be posted once a deadline has passed and you have approved the reviews; figures need { $floor } of them.
post-will-hold = The post will hold how many took part, a chart, what went well, up to three topics to teach and a question, with no names. You see it first, and can edit it.
publish-has-no-figures = With fewer than { $floor } reviews approved, the group gets no figures.
publish-waits = Not yet: { $count } still to be approved or held.
published = The group review of { $period } is posted in { $name }.
published-nowhere = { $period } is closed. This cohort has no group or channel, so nothing was posted.
too-few-to-publish = { $period } is closed. Fewer than { $floor } reviews were approved, so the group gets no figures.
nothing-to-report = There are no reviews yet. The report, with the group's weak spots and a table of all scores, is ready as soon as there are drafts.
cohort-file-group = { $name }: the group report. It names students, so keep it among reviewers.
cohort-file-reviewer = { $name }: the evidence for each student of the latest period.
cohort-file-csv = { $name }: all scores, for a spreadsheet.
group-review = **{ $name }, { $period }.** This rests on { $people } of { $members } people.
group-radar = A chart of the group's figures
group-moved = **Since { $period }:** { $changes }.
group-unmoved = **Since { $period }:** no clear movement.
group-topics = **Worth teaching**
group-topic = { $number }. **{ $name }.** { $text }
group-no-topics = Nothing showed in enough people's work to make a topic of.
group-question = **To discuss:** { $text }
offered-by-author = offered by its author
teach-task_framing = Say what done looks like, and what must not change, before the agent starts.
teach-result_verification = Run the thing yourself, after the last edit, against a check that you chose.
teach-trust_calibration = Decide beforehand which changes you will read line by line.
teach-context_management = Put what you keep repeating in the rules file, and start afresh for a new task.
teach-work_decomposition = Cut the task into steps that can each be checked.
teach-owning_decisions = When the agent offers options, choose one and say why.
teach-changing_approach = After the second failure, change the method and not just the words.
teach-reversibility = Commit or branch before a risky step.
discuss-task_framing = What did you know at the start of your last task that you told the agent only later?
discuss-result_verification = The last time the agent said “done”, how did you find out whether it was?
discuss-trust_calibration = What do you let the agent do unread, and what earned it that?
discuss-context_management = What do you find yourself telling the agent again and again?
discuss-work_decomposition = When did a task turn out to be too big for one go, and how did you notice?
discuss-owning_decisions = Which decision in your last project did the agent make for you?
discuss-changing_approach = How do you tell that the agent is stuck, and what do you do then?
discuss-reversibility = If your last session had gone badly wrong, what would you have gone back to?

## Who has seen what

seen-by-nobody = Nobody else has seen anything of yours through me.
seen-review = { $by } opened your review for { $period }, { $group }, on { $day }.
seen-report = { $by } got a report with your review for { $period }, { $group }, on { $day }.
seen-totals = You were counted, with no name, in the totals of { $group } for { $period }.
seen-dispute = Your dispute in { $period } went to the reviewers of { $group } on { $day }.
seen-quote = The quote that you offered was shown to { $group } for { $period }, and you were counted in its totals.
personal-file = Your latest review as a page.

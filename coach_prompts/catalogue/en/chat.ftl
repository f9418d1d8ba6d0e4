# What the bot says in a chat. A key with a platform's name at its end takes the place of the plain one there.

## Consent

consent-hello = I'm Retrocoach. I read your coding agent's logs and talk them through with you, here in private.
consent-changed = The model that I use has changed, so I'm asking again.
consent-keeps = I remove secrets and personal data, then keep your prompts, the agent's replies and a line for each tool call for { $days } days. Our discussion and your notes, with their quotes, stay until you type `{ $command } forget`. All of it is encrypted; whoever runs this bot holds the key.
consent-model-none = No model is in use, so no model provider sees any of it.
consent-model-claude = Anthropic's Claude sees the scrubbed text.
consent-model-gateway = Anthropic's Claude sees the scrubbed text, through the gateway at { $host }.
consent-model-local = The model server at { $host } sees the scrubbed text.
consent-ask = Type `agree` to go on. I read nothing before that.
consent-paste-again = I have not kept that conversation. Paste it again once you have agreed.
consent-first = I'll come to that as soon as you have agreed to my terms.
consent-waiting = I'll read that too once you type `agree`.
consent-thanks = Thanks.
consent-already = You have agreed already.

## Getting logs

where-logs-are = Drop your logs into this chat: single files, several at once, or a zip. Claude Code keeps them in `~/.claude/projects/`, one `.jsonl` file a session; Codex in `~/.codex/sessions/`. On a phone, paste a conversation, with “User:” and “Assistant:” before the turns.
where-logs-are-terminal = `retrocoach retro` finds your agents' logs by itself; give it a PATH or `--days N` to choose others.
too-fast = That is more than I take from one person in ten minutes, so I have not kept the latest of it. Send it again in a while; a zip counts as one message.
storage-full = I already hold { $megabytes } MB of your logs, which is my limit, so I have not read that. `{ $command } remove` makes room; then send it again.
no-logs-yet = I have no logs of yours yet.
receipt-files = { $count ->
        [one] Got it. Reading your log…
       *[other] Got { $count } files. Reading…
    }
receipt-retro = On it. Looking for new sessions…
receipt-joined = Got it. Added to the retro above.
receipt-joined-weekly = Got it. I am already reading your week, and the retro follows shortly.
thinking = Thinking…
progress-files = Reading: { $done } of { $total } files…
progress-collectors = Reading your sessions: { $done } of { $total } parts…
progress-judge = Weighing what I found…
progress-critic = Checking each point against your logs…
retro-is-open = **Your retro for week { $week }** is in this thread{ $count ->
        [0] {""}
        [one] : 1 thing to talk about
       *[other] : { $count } things to talk about
    }.
retro-is-open-telegram = **Your retro for week { $week }**
retro-still-open-telegram = Your retro for week { $week } is still open. Just reply; `notes` writes it up.
retro-still-open = Your retro for week { $week } is still open. Reply here or in its thread; `notes` writes it up.
nothing-new = Nothing new: an earlier retro covered all of that.
nothing-new-since = I have no prompts since { $day } that an earlier retro has not covered.
nothing-readable = I could not use that, so nothing is kept.
only-automated = That holds only scripted or sub-agent sessions, which I don't coach. Send a session that you typed in.
skipped-files = { $files }{ $more ->
        [0] {""}
       *[other] {" "}and { $more } more
    }: { $why }
download-too_large = It is over the limit of { $megabytes } MB. Send the output of retrocoach extract --format json, which is far smaller.
download-too_large-telegram = Telegram lets me fetch only 20 MB a file. Zip just the project that matters (one folder in ~/.claude/projects/), or send several smaller zips: I read them together. If you have Retrocoach installed, retrocoach extract PATH --format json > extract.json makes a far smaller file.
download-sign_in_page = I got a sign-in page in place of the file. Ask your admin to give the app the files:read scope and reinstall it, then send the file again.
download-external = It is a link to a file that is stored elsewhere. Upload the file itself.
download-gone = It was deleted before I could fetch it. Send it again.
download-unreachable = The download failed. Send it again in a minute.
secrets-in-upload = **That upload held secrets:** { $kinds }. Rotate them. I kept none, but Slack still has the original file. Delete it once you have your notes, as deleting it also withdraws it from me.
secrets-in-upload-telegram = **That upload held secrets:** { $kinds }. Rotate them. I kept none, but Telegram still has the original file, so delete it from this chat.
secrets-in-message-telegram = **That message held a secret:** { $kinds }. Rotate it. I did not keep it, but Telegram still has the original: edit or delete it.
secrets-in-upload-terminal = **These logs hold secrets:** { $kinds }. Rotate them. I kept none, but they are still in your agent's log files.
secrets-in-message = **That message held a secret:** { $kinds }. Rotate it. I did not keep it, but Slack still has the original: edit or delete it.
secrets-in-message-terminal = **That line held a secret:** { $kinds }. I did not keep it.
withdrawn = Withdrawn: { $files }. I have removed that log and all that I quoted from it, in the notes that I hold too. What I have already sent you stays in this chat.
withdrawn-many = Withdrawn: { $count } files. I have removed those logs and all that I quoted from them, in the notes that I hold too. What I have already sent you stays in this chat.
withdrawn-from-notes = The notes that I held drew on the words that you took back, so I have dropped them too. `notes` writes them again without those words.

## The opening

opening-title = **Week { $week }** · { $coverage }
opening-title-review = **Your review** · { $coverage }
opening-priority = **Your priority** was: { $text }
    { $share }
opening-also-open = Also still open: { $titles }
opening-observation = **{ $number }. { $title }** { $text }
opening-headline = **{ $text }**
opening-loose-ends = **Loose ends.** { $text }
opening-step = **To try ({ $number }).** { $text }
opening-raised-before = This also came up on { $day }.
opening-strength = **Done well.** { $text }
opening-loop-advice = The agent was also stuck in a loop; `advice` has a way out.
opening-how = Answer in your own words, and tell me where I'm wrong. I write the notes when you say `notes`.
opening-how-no-model = Anything you write is kept for the notes. I write them when you say `notes`.
resume-open = Picking up the retro from { $day }.{ $waiting ->
        [0] {""}
        [one] {" "}1 newer prompt waits for the next one.
       *[other] {" "}{ $waiting } newer prompts wait for the next one.
    }
resume-noted = Nothing new since your retro of { $day }. `notes` shows its notes again, and `advice` its recommendations.
resume-skipped = Nothing new since the retro that you skipped on { $day }. `notes` still writes it up.
caveat-model-now = That review came from rules alone. Type `retry` to have the model read the same logs.
opening-since = { $noted } Where does that stand now?
resume-person = **You said:** { $text }
resume-coach = **I said:** { $text }

## Buttons and their typed forms

button-agree = Agree
button-right = Right
button-wrong = Wrong
button-deliberate = Deliberate
button-show = Show me
button-accept = Accept
button-reword = Reword
button-decline = Decline
button-drop = Drop it
button-notes = Write the notes
button-story = Quotes for the story
button-more = What else?
button-retry = Try again
typed-agree = agree
typed-right = right { $number }
typed-wrong = wrong { $number } <why>
typed-deliberate = deliberate { $number } <why>
typed-show = show { $number }
typed-accept = accept { $number }
typed-reword = reword { $number } <your words>
typed-decline = decline { $number }
typed-notes = notes
typed-story = show story
typed-more = more
typed-retry = retry
button-unknown = That button belongs to no retro of yours that I still hold.

## The discussion

no-open-retro = That takes a retro, and you have none yet. Drop your logs here, or start from one of these.
no-open-retro-terminal = No retro is open. `retrocoach retro` starts one when there are new logs.
verdicts-by-label = For last time's advice, type: `{ $typed }`
no-such-observation = { $count ->
        [0] This retro has no observations.
        [one] I have no such observation; there is only number 1.
       *[other] I have no such observation; they run from 1 to { $count }.
    }
observation-gone = That point is no longer in this retro: I reviewed the logs again, or you withdrew some.
observation-withdrawn = There is no such observation any more: it went with the log that you withdrew.
which-one = Which one?
choice = **{ $label }.** { $text }
left-as-it-is = Left as it is.
edit-decides-nothing = I've stored the new wording. An edit changes no decision, so send that as a new message.
right = Noted: { $label } stands.
right-again = I have taken back your correction, and { $label } stands again.
wrong-observation = I've withdrawn { $label }. It won't be in the notes; `right { $label }` brings it back.
deliberate-observation = Noted: { $label } is deliberate. I won't raise it again; `right { $label }` takes that back.
deliberate-this-case = Noted: { $label } was deliberate. I won't raise it again, though I may raise another case like it; `right { $label }` takes that back.
wrong-twice = You have now marked this kind of point wrong in two retros, so I'll stop raising it. `{ $command } memory` can undo that.
wrong-verdict = I've set those occasions aside. They don't count against you.
deliberate-verdict = Noted as deliberate. I've stopped checking that recommendation.
wrong-why = What did I miss? Your next message is kept as the reason.
deliberate-why = What is the thinking behind it? Your next message is kept as the reason.
reason-kept = Kept as your reason.
scores-reopened = That also reopens the score for: { $names }.
verdicts-recounted = I have recounted the verdict that stood on the same turns.
show = Around { $label }:
show-expired = The log has expired or was withdrawn (I keep logs for { $days } days), so I have only the quotes.
no-story = This retro has no story of the week. `show 1` shows the turns behind an observation.
more-none = I have nothing more from these sessions that is worth your time. Answer any of the points above, or finish with the notes.
more-none-ended = I have nothing more from your retro of { $day }, which has ended. The next one takes in your newer logs.
more-well-by-rules = **What went right.** { $text } That is what rules can count; to see more of it takes a model.
more-well-needs-model = With no model I mostly look for slips, so I can't tell you what went well. That does not mean that nothing did.
more-left = These are first readings, so weigh them by their quotes.{ $count ->
        [0] {""}
       *[other] {" "}`more` shows the next.
    }
context-kept-first = Kept for the notes. With no model I can't answer in words, but `right 1`, `wrong 1 <why>`, `show 1` and `notes` all work.
context-kept = Kept for the notes.
context-on-point = That seems to be about { $label }, “{ $title }”. It stands unless you withdraw it.
context-kept-resolve = Kept for the notes. Accept one of these, or reword it, and I will follow it up next time.
priority-kept = Priority noted. Next time I'll set it beside the share that { $project } gets.
priority-kept-no-project = Priority noted. Next time I'll set it beside where your prompts went.
priority-now = **Your priority:** { $text }
priority-none = No priority waits for the next retro.
priority-how-to-drop = To drop one, delete it in `{ $command } memory`.
reply-failed = { $trouble } Your message is kept. Type `retry` for an answer; corrections and `notes` work meanwhile.
reply-dropped = I left out part of my answer, as your logs did not bear it out.
reply-all-dropped = I dropped my answer, as your logs did not bear it out. Ask me another way, or type `show 1`.
nothing-to-retry = Nothing is waiting for another try. Say what you need, or see `{ $command } help`.
skipped-retro = Skipped, with no notes. Your corrections and accepted recommendations still hold, and `notes` works if you change your mind.
skipped-recommendations = Fine. I track only what you accepted.
scores-need-model = This retro has no scores, as they take a model. Whoever runs me can set one up; `{ $command } week` shows the counts meanwhile.
score-line = **{ $name }: { $score }.** { $reason }
handler-failed = Something went wrong on my side, and I could not finish that. It is kept: type `retry`.
handler-failed-again = That failed again. It is still kept. Give whoever runs me this number: { $event }. Once it is mended, `{ $command } retry { $event }` tries again.

## Recommendations and notes

reword-how = Send it in your own words, and I'll track that.
reworded-trigger = Whenever the habit applies.
reworded-check = The habit, just as it is worded.
no-recommendations = This retro has no recommendations. They come with a point that stands; `more` shows what else I saw, and `{ $command } tips` gives general habits.
advice-first = If you try only one, take { $number }: its point weighs most.
advice-how-checked = What you accept gets its verdict in your next retro, not before: I look in your newer logs for the times that it applied, and say how often you followed it, or that I cannot see that.
advice-checked = { advice-how-checked } { $next }
advice-checked-terminal = { advice-how-checked }
no-such-recommendation = I have no such recommendation. These are the ones that stand:
dropped = **Dropped.** I won't check it or suggest it again: { $text }
will-accept = **Accept** this advice, and follow it up next time: { $text }
will-reword = **Accept** the advice in your words, and follow it up next time: { $text }
will-decline = **Decline** this advice, and not suggest it again: { $text }
will-drop = **Drop** this advice that you accepted, and stop checking it: { $text }
will-right = Note that { $label } is **right**: “{ $title }”.
will-wrong = Withdraw { $label } as **wrong**: “{ $title }”.
will-deliberate = Mark { $label } as **deliberate**, and never raise that kind again: “{ $title }”.
will-priority = Make this your **priority**, and check next time how much of your work it got: { $text }
will-notes = Then write the notes.
will-skip-open = End the open retro with no notes. { $next }
notes-written = Here are your notes.
notes-written-terminal = Those are your notes.
notes-updated = Notes updated.
notes-without-model = { $trouble } These hold the observations and what you decided; `notes` tries again for the full ones.
notes-priority-hint = Type `priority <what matters most>` and next time I'll check how much of your work it got.

## Commands

help-thread = **Just say what you want,** such as “move it to Thursday” or “who can see this?”. In a retro, talk, or type:
    `right 1`, `wrong 1 <why>`, `deliberate 1 <why>`, `done 1`, `show 1`, `show story`, `more`
    `advice`, then `accept 1`, `reword 1 <your words>`, `decline 1`
    `priority <what>`, `scores`, `notes`, `skip`
help-commands = `{ $command }` or `{ $command } 14`: a retro on the last days
    After `{ $command }` also:
help-commands-terminal = `retrocoach retro` holds a retro. After `{ $command }`:
help-start = see what I do
help-progress = where things stand
help-schedule = the weekly retro
help-devices = let a laptop send the logs
help-preferences = what I remember, and how I speak
help-lessons = changes that keep a mistake from returning
help-groups = groups. I rank nobody, and show nobody another person's retro
help-data = see or erase what I hold
language = I speak English to you. `{ $command } language CODE` chooses from: { $codes }.
unknown-command = I don't know “{ $words }”. Did you mean one of these?
week-active = Active time with your agent: { $time }.
week-no-prices = I don't count what your agent costs in money.
memory-title = **What I carry from one retro to the next**
memory-empty = I remember nothing about you yet. What you accept, correct or make a priority in a retro will show here.
memory-accepted = Recommendation, accepted { $day }: { $text }
memory-declined = Recommendation, declined: { $text }
memory-retired = Recommendation, now a habit: { $text }
memory-questioned = Recommendation, no longer checked: { $text }
memory-wrong = Wrong ({ $topic }), { $day }: { $why }
memory-deliberate = Deliberate ({ $topic }), { $day }: { $why }
memory-priority = Priority, { $day }: { $text }
memory-question = Open question, { $day }: { $text }
memory-remark = Your context, { $day }: { $text }
memory-settings = Directness: { $directness }. { $count ->
        [0] Nothing is muted.
       *[other] Muted: { $muted }.
    }
memory-how = `{ $command } memory delete 2` removes one.
memory-also-held = **I also hold** your scrubbed logs (sessions: { $sessions }), each for { $days } days, and your retros ({ $retros }) with their quotes, our discussion and your notes, until you erase them.
will-delete-item = Delete this from my memory, for good. { $text }
memory-deleted = Deleted. { $text }
memory-items-deleted = Deleted { $numbers }. Any words of yours in it are gone from all that I hold.
status-submitted = What you submitted stays until its review is approved, and until { $day } at the latest if it is not.
memory-no-such-item = I did not find that in the list that you last saw. Here it is now.
muted = { $name } is muted: no score and no observation. `{ $command } unmute { $name }` brings it back.
unmuted = { $name } is back from the next retro.
which-criterion = Name one of these: { $names }.
directness-how = I am { $directness } now. Choose with `{ $command } directness gentle`, `direct` or `blunt`.
directness-set = From now on I'll be { $directness }.
directness-set-no-model = Set to { $directness }. It shows once a model is in use.
period = { $name }: { $first } to { $last }
period-named = `{ $command } trajectory periods` shows your scores by these.
period-how = Name a sprint or a module with its first and last day: `{ $command } period Sprint 12 2027-01-04 2027-01-15`. To remove one: `{ $command } period delete Sprint 12`.
trajectory-title = **Your scores, 0 to 4:** { $periods }
trajectory-line = { $name }: **{ $levels }**
trajectory-judge = Judged by { $model } on rubric { $rubric }. A dash means not visible.
trajectory-judge-changed = From { $period }: { $model } on rubric { $rubric }. Compare across that change with care.
trajectory-how = Type `{ $command } trajectory weeks`, `months` or `periods`.
trajectory-empty = There are no scores yet. They come from retros that a model reviewed. Whoever runs me sets the model up. Meanwhile each retro checks the advice that you accepted, and `{ $command } week` shows your counts.
trajectory-one = One period is too little to show a change. Later retros will stand beside it.
trajectory-no-periods = No scores fall in a named period. `{ $command } period` shows how to name one.
forget-confirm = This erases your logs, retros, notes and memory from me, and cannot be undone. Nothing is erased yet: to go ahead, type `forget everything` within ten minutes.
forget-confirm-terminal = This erases your logs, retros, notes and memory from me, and cannot be undone. Nothing is erased yet: to go ahead, type `{ $command } forget everything` within ten minutes.
forget-called-off = Nothing is erased.
forget-not-confirmed = Nothing is erased. To erase it all, type `forget everything`.
weekly-goes-on = Since you wrote, the weekly retros go on.
forgotten = Done: I have destroyed your key and all that I held about you. This chat and the files in it are Slack's and remain until you delete them; a model provider keeps what its own terms say.
forgotten-telegram = Done: I have destroyed your key and all that I held about you. This chat and the files in it are Telegram's and remain until you delete them; a model provider keeps what its own terms say.
forgotten-terminal = Done: I have destroyed your key and all that I held about you. Notes files on disk and your agent's own logs remain.

## Words that answer a question of the bot's, separated by spaces

words-yes = yes confirm confirmed y yeah yep yup sure sí si sim ja oui tak はい 是 네
words-agree = agreed accept consent
words-ok = ok okay do go 👍
words-no = no n nope nah cancel not don não nein non nie いいえ 不 👎
words-polite = please thanks thank you it ahead them t
words-pause = pause stop
words-resume = keep going coming continue
words-forget-everything = forget everything

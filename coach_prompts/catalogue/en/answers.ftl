# Fixed answers to common questions, and what the bot says when it confirms or does not understand.

confirm = **Shall I do this?**
confirm-expired = That question has passed, so I have done nothing. Ask me again.
button-yes = Yes
button-no = No
word-yes = yes
word-no = no
did-you-mean = I'm not sure what you meant. One of these?
not-understood = I didn't catch that. I hold retros on your coding agent's logs; try one of these, or say it another way.
question-needs-model = With no model I can't answer that in words, and I've left it out of the notes. `show 1` gives the turns behind point 1.
request-again = That is something for me to do, and not for the retro. Send it once more, by itself.
seen-while-reading = Got that. I'm still reading, and will answer it straight after.
scores-none-yet = You have no scores yet. They come with a retro that a model has reviewed, or in a course once the instructor has approved your review.

answer-start = I'm a bot, and a coach for people who work with a coding agent. Each week I read your agent's logs, show where the week went, and ask about up to three things that I saw. You answer in your own words, and I write the notes and follow up next time.
answer-start-student = **In your course:** drop your logs here, and I ask whether to `submit` them or keep them `private`. You can add more until the deadline. Your review comes here once the instructor has approved it.
answer-privacy = Nobody else is shown your own retros, your logs or what you say to me: no manager, lead, admin, instructor or classmate.
    A team's lead and channel get head counts and anonymous totals of at least five people, and only if you join the team.
    A course's instructors see who has submitted, the review of what was submitted, with its scores and quotes, and what a student sends them. They never get the whole logs. A student sees the review once it is approved.
    Whoever runs this bot holds the key to what it stores, and this chat itself is kept by its platform.
answer-privacy-terminal = All that I hold is on this computer, encrypted, with its key beside it. Your notes are plain files.
answer-model = Before anything is stored or shown to a model, I remove the secrets and personal data that I recognise; I can miss some. I keep your prompts, the agent's replies and a line for each tool call, with any code that is in those, but not the files that the agent read. It is stored encrypted, where this bot runs.
answer-model-also = That includes your messages to me, and the provider's own terms apply. Nothing goes there before you agree.
answer-retention = I keep scrubbed logs for { $days } days, or a course's submission until its review is done, and never the raw files. Reviews, our discussion and your notes, with their quotes, stay until you erase them. A pause erases nothing, and your own retros stay if you leave a course or a team. `{ $command } remove` takes back an upload, and `{ $command } forget` erases everything.
answer-undo = I've changed nothing yet. To take back something that you said, edit that message. `right 1` restores a point that you withdrew, `{ $command } memory` lists what I remember for you to delete, and `{ $command } remove` takes back an upload.
answer-undo-terminal = I've changed nothing yet. `right 1` restores a point that you withdrew, `{ $command } memory` lists what I remember for you to delete, and `{ $command } remove` takes back an upload.
answer-facts = I have not stored that: I remember a fact only with the point that it explains. When one misses because of something that no log shows, say `wrong 1 <why>`, and I ask whether that always holds. `{ $command } mute` stops a whole topic, and `{ $command } priority` sets what matters next week.
answer-tip = **{ $name }.** { $tip }
answer-tips = That is general advice. A retro finds what fits you, and lessons turn your agent's repeated mistakes into rules.
answer-picture = Each column is a day, and its number is the prompts that you sent. Each colour is one piece of work, such as a branch or a ticket, named below with its prompts. Grey is all the rest. Code counts these from your logs.
answer-hosting = Retrocoach is open source, and runs on a server of your own, for Slack or Telegram. It uses Claude, directly or through Bedrock, Vertex or Foundry, a local model, or none. The model, spending caps, GitHub's token and the admins (RETROCOACH_ADMINS) are set on that server, and not in this chat. `retrocoach init` sets it up.
answer-coursework = You hand in your agent's logs of the assignment: drop them here, then `submit`. I keep a copy of my own.
    Until the deadline you can add more, and `{ $command } remove` takes a wrong file out. After it, `deadline` says whether you still can; if not, ask your instructor for more time. I take off no points for lateness.
    Your review comes here once the instructor approves it. The class's anonymous totals are posted in the course's chat.
answer-leading = As a lead you see how many have joined, and anonymous totals once five have. You never see who joined or who did a retro, so you cannot remove, remind, pause or reschedule anyone. Each does that for themselves, as with `{ $command } pause` or `{ $command } team leave`.
answer-glossary = An **agent** is an AI program that writes code for you, and a **prompt** is what you type to it. A **session** is one conversation with it, and its **log** is the file that records that.
    The **context**, or context window, is all that the agent has in view at once. It is measured in **tokens**, which are pieces of words. A **rules file**, such as CLAUDE.md, is read at the start of each session.
    A **diff** shows what changed in the code, a **commit** saves that change, and **CI** runs the tests on a server.
answer-exclude = On your computer, run `retrocoach projects --exclude NAME`, with the name of the project's folder. Its sessions then never leave that computer. For what I already hold, type `{ $command } remove project NAME`.
answer-managing = I can't rename a course, a team or a module, or delete a module, and I don't pass your words to a whole group: write those in its chat. To have a colleague run it with you, or take it over, send them the link from `{ $command } cohort invite reviewer` or `{ $command } team invite reviewer`.
answer-cost = Retrocoach itself is free. The model is paid for by whoever runs this bot. By the prices that I know, I stop at ${ $review } for one review and ${ $month } a month for one person.
answer-cost-no-model = Retrocoach itself is free, and no model is in use here, so it costs only the computer that it runs on.
answer-agents = I read the logs of Claude Code, Codex, Cursor, GitHub Copilot and Gemini CLI, among others, and a conversation that you paste here. If I can't read a file, I say so.
answer-logs-more = `~` is your home folder; on Windows it is `%USERPROFILE%`. You can send more at any time, or connect your computer so that it sends them.
answer-ranking = I rank nobody, and show nobody another person's retro, logs or scores. A team gets anonymous totals of at least five people; in a course, only its instructors see a student's review.
answer-grading = A model scores each of these from 0 to 4, and only where it can quote the logs: { $criteria }. What the logs do not show gets no score. I can't change a score on request. In a course the instructor checks each review and can, and `dispute 1 <why>` asks them to.
answer-teaching = **A course, step by step.** Ask for each in your own words.
    1. Start a cohort, and give your students its invitation.
    2. Set a module's deadline. Students drop their logs in their own chat with me.
    3. At the deadline I draft a review for each. You edit and approve it, and only then does the student see it. That cannot be undone.
    4. Publish the anonymous totals, and get the report with a CSV of the scores.
    To begin, add me to the course's chat and type `{ $in_group } cohort new NAME` there.
answer-unrelated = That is outside what I do. I hold retros on your coding agent's logs, for you, a team or a course.
answer-hello = Hello! Ask me for what you need in your own words, or start here.
answer-thanks = You're welcome.
answer-ok = All right. I'm here when you need me.
answer-cancel = All right, I've changed nothing.
pasted-name = pasted conversation
join-how = Send me the code from your invitation, or open its link. Your instructor or team lead has one.
module-name = Module { $number }
nothing-asked = I see no request in that, so I've changed nothing. If you want something, say it or pick one of these.
answer-course = To join a course, send me the code or open the link that your instructor gave. You then drop your agent's logs here and choose what to submit. The instructor sees only the review of that, and never our talk. What the course requires is theirs to say.
answer-rollout = **To bring people in,** post a Start button in a channel, or invite them by mention. Each sees the terms and decides for themselves. Start a team for anonymous totals, or a cohort for a course. You see how many joined, and never anyone's retro.
answer-offboarding = I remove nobody from the chat. Whoever runs this bot can erase all that I hold about a person with `retrocoach admin remove` on the server, and should end their access to this platform too.

## A pull request's retro, as it is discussed

pr-point = **{ $number }. { $title }**
pr-point-raised = A reviewer raised this.
pr-point-question = What would have caught this before the review?
pr-coverage = Pull request { $address }
pr-no-scores = A pull request's retro has no scores. They come with a retro on your logs.
history-pull-request = { $number }. **{ $address }**, { $day }: a pull request

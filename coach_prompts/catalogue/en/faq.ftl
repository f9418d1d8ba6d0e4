# Single true statements about the product, which are shown word for word. handlers/account/faq.py lists them.
# A model chooses by the name and the first sentence, so that sentence says what the text is about.

## What it is

faq-what-i-do = I'm a bot, and a coach for people who work with a coding agent. Each week I read your agent's logs, show where the week went, and ask about up to three things that I saw. You answer in your own words, and I write the notes and follow up next time.
faq-why-not-ask-claude = Asking Claude directly works for one session; I differ in reading your whole week, across sessions and agents. Code does the counting and checks each quote against the log. I also come by myself, remember your corrections, and check next week whether the advice was applied.
faq-whom-it-suits = I suit anyone who works with a coding agent: a beginner or a veteran, a developer or not, daily or now and then. I look at how you steer the agent, not at the code. With little use there is less to find, so you can pause the weekly retro and ask for one when you like.
faq-how-to-begin = To begin, drop your agent's logs into this chat, or pair your laptop so that it sends them each week. The sample shows a retro first, and needs nothing of yours.
faq-how-many-sessions = One session is enough for a retro, or to hand in, as I set no minimum; more of them show your habits better. For a course, send all that you had on the assignment. An instructor may ask for more, and is told when there are very few prompts.
faq-is-a-bot = I'm a program, and no person answers here. Code counts your week, and a model, if one is in use, words the coaching.
faq-voluntary = Using me is your own choice, and I read nothing until you agree. What a course or an employer requires is theirs to say, so ask them; without agreeing you can't hand in work through me.
faq-refusing-the-terms = You are free to refuse the terms: I then open none of your files, hold no retro and tell nobody. The little that I have noted of you is deleted after seven days, and the sample works without agreeing. If you have agreed already, `{ $command } forget` takes that back and erases your data.
faq-time-it-takes = A retro is a few minutes' talk once a week, and you answer whenever you like. I remind you once. You can move it, skip a week or pause.
faq-not-answering = You need not answer a retro, or every point of it: you can just read it or answer later, and nobody is told. If you say nothing to a weekly one, I remind you once, after three days; any reply calls that off. After three silent weeks I ask whether to pause, and then stay quiet.
faq-week-without-logs = In a week with no agent use or no new logs there is no retro, only a short message that says so. Nothing counts against you, and logs that come late go into the next one.
faq-retro-did-not-come = A weekly retro does not come to someone who has not agreed, has sent no new logs, has paused or skipped it, or has left three unanswered. It starts paused for those who came through a course. `{ $command } status` shows each person their own next retro and logs; I can't look that up for someone else.
faq-whose-retro = A retro in this chat is about your own sessions, from the logs that you sent, and only you see it. Nobody else's work is in it.
faq-up-to-three = A retro has up to three points, and fewer if the logs bear out no more. `more` shows what else I saw.
faq-where-advice-comes-from = My advice comes from your own logs: fixed rules find moments such as a push with no tests, and a model, if one is in use, reads them against eight criteria. Each point quotes the log, and code checks the quote. I can cite no study that it helps, so I check in your later logs whether a habit changed.
faq-can-be-wrong = I can be wrong, as I see only the logs and not what you did outside the agent. `show 1` gives the turns behind a point, and `wrong 1 <why>` withdraws it.
faq-what-counts-as-a-check = By my rules, a check before a push is a test, a build or a type check that ran after the last edit and did not fail; a linter alone is not. I see only what is in the agent's log, so not CI or another terminal. If you checked there, say `wrong 1 <why>`, with the point's number.
faq-follow-up = Advice that you accept is checked against your logs in the next retro, where I say whether it was applied. You can put it in your own words first, or in a private retro just leave it, and nobody is told.
faq-what-a-priority-does = A priority makes the next retro say how much of your prompts went to that work. To set one, type `{ $command } priority` and the name of a ticket, branch or project.
faq-what-notes-hold = A retro's notes hold its points, what you said and corrected, and the advice. They are a Markdown file, which only you get. Type `notes` in a retro to have them written.
faq-picture = Each column is a day, and its number is the prompts that you sent. Each colour is one piece of work, such as a branch or a ticket, named below with its prompts. Grey is all the rest. Code counts these from your logs.
faq-hours-and-tokens = Your hours with the agent, and its tokens if it logs them, are counted from the logs, and `{ $command } week` shows them to you alone. Hours leave out any pause over ten minutes, so an idle session adds nothing. I don't know what your agent costs in money: its own usage page does.
faq-missing-day = A day is empty, or work is missing, when no log that I hold has a prompt of yours from it. Work without the agent, scripted runs and excluded projects are not counted. Send the missing logs, and the next retro takes them in.
faq-languages = I speak English and Russian, and read logs in either. Each person has their own, with no default for everyone, and a course or a team has one for its posts.
faq-style = I can't keep your background, a nickname or a level of jargon, only a tone: gentle, direct or blunt. If a model is in use, ask me in a retro to put any point more simply.
faq-glossary-agent = An **agent** is an AI program that writes code for you, a **prompt** is what you type to it, a **session** is one conversation with it, and its **log** is the file that records that.
faq-glossary-context = The **context** is all that the agent has in view at once, and is measured in **tokens**, which are pieces of words. A **rules file**, such as CLAUDE.md, is read at the start of each session.
faq-glossary-diff = A **diff** shows what changed in the code, a **commit** saves that change, and **CI** runs the tests on a server.
faq-glossary-retro = A **retro** is a short look back at your week with the agent: what went well, and what to try next.

## Who sees what

faq-private = Nobody else is shown your own retros, your logs or what you say to me: no manager, lead, admin, instructor or classmate, and no team's or course's channel.
faq-team-sees = A team's lead and channel get head counts and anonymous totals of at least five people, and only of those who join the team. They get no names, quotes or logs.
faq-instructor-sees = A course's instructors see who has submitted, the review of what was submitted, with its scores and quotes, and what a student sends them. They never get the whole logs, a private retro, or a student's talk with me. Instructors of other courses see none of it.
faq-classmates-see = Students never see each other's work, reviews or scores, or who has submitted. The class gets only totals of at least five people, with no names.
faq-operator-sees = Whoever runs this bot holds the key to what it stores, though no command shows them anyone's logs or talk. This chat itself is kept by its platform, whose owners may be able to export it.
faq-anonymous-at-five = Totals stay anonymous with exactly five people: each figure needs all five and is rounded, and one so bad that it must hold of everyone is hidden. With four there are no figures. The limit is that four who pool their own figures could estimate the fifth's.
faq-no-ranking = I rank nobody, compare nobody with others, and show nobody another person's retro, logs or scores. Only a course's instructors see a student's review.
faq-not-monitoring = I am no monitoring or appraisal tool: I see only the logs that each person chooses to send, and give a manager nothing about any one person.
faq-reading-channels = I don't read your other chats, or channels that I have not been added to. In a channel that I am in, I act only on commands, mentions, replies to my posts and files that look like logs. Nothing said there goes into anyone's retro.

## Data

faq-scrubbed = Before anything is stored or shown to a model, I remove the secrets and personal data that I recognise; I can miss some.
faq-secret-sent = If you sent a key or a password, rotate it now. I remove those that I recognise before storing anything, and tell you, but I can miss one. `{ $command } export` shows all that I hold, and `{ $command } remove` erases that upload. Delete the file in this chat too, as the platform keeps the original.
faq-what-is-kept = I keep your prompts, the agent's replies and a line for each tool call, with any code that is in those, but not the files that the agent read or your repository.
faq-where-stored = Data is stored encrypted on the computer where this bot runs, under a key for each person. Retrocoach's makers get none of it.
faq-provider = Where the text goes, and which model provider sees it. { $provider }
faq-training = I train no model on your code, logs or messages. If a provider's model is in use, its own terms say what it may do with them, and nothing goes there before you agree.
faq-how-long = I keep scrubbed logs for { $days } days, or a course's submission until its review is done, and never the raw files. Reviews, our discussion and your notes, with their quotes, stay until you erase them.
faq-pause-keeps = A pause erases nothing, and a paired laptop goes on sending logs during it. Your notes and history stay. To stop the sending too, disconnect it under `{ $command } devices`.
faq-leaving-a-group = If you leave a course, what you submitted and its reviews are removed from it. If you leave a team, totals already made stay. Either way you keep your own retros.
faq-erasing = `{ $command } remove` takes back an upload, and `{ $command } forget` erases your account with its logs, retros, notes and memory, for good. Messages in this chat, files that you saved, what an instructor was sent and anonymous totals stay.
faq-take-back-words = To take back something that you said, edit that message. `right 1` restores a point that you withdrew, `{ $command } memory` lists what I remember for you to delete, and `{ $command } remove` takes back an upload.
faq-remembering = I have not stored that: I remember a fact only with the point that it explains. When one misses because of something that no log shows, say `wrong 1 <why>`, and I ask whether that always holds. `{ $command } mute` stops a whole topic, and `{ $command } priority` sets what matters next week.
faq-exclude-project = To keep a project or folder from being sent, run `retrocoach projects --exclude NAME` on your computer, with the name of the project's folder. Its sessions then never leave that computer. For what I already hold, type `{ $command } remove project NAME`.
faq-hide-names = To hide client or code names, list them in the setting RETROCOACH_REDACT on your computer. To send no replies or tool calls, use `retrocoach push --prompts-only`.

## Logs

faq-agents = I read the logs of Claude Code, Codex, Cursor, GitHub Copilot, Gemini CLI, OpenCode, Cline, Aider and, with its transcript hook on, Windsurf, among others, and a conversation that you paste here. If I can't read a file, I say so.
faq-where-logs-are = Where logs are, and how to send them. { where-logs-are }
faq-hidden-folder = On Windows, `~` is `%USERPROFILE%`: paste `%USERPROFILE%\.claude\projects` into Explorer's address bar. On a Mac the folder is hidden: in Finder, press Cmd+Shift+G and paste its path.
faq-which-file = To find the right file, open the folder that is named after your project: each `.jsonl` in it is one session, and its date is when you worked. If in doubt, zip that folder and send it all.
faq-duplicate-uploads = A log that you send twice counts once, and so does a resumed or copied session. If it has grown since, only the new part is added, so there is nothing to remove.
faq-other-logs = Cursor keeps its logs in `~/.cursor/projects`, Gemini CLI in `~/.gemini/tmp`, and Copilot CLI in `~/.copilot/session-state`. For ChatGPT or another web chat, paste the conversation here.
faq-no-install-needed = You need not install anything: drop logs here at any time, as many as you like. The laptop's program only saves you that. It needs Python 3.11 and no admin rights, on macOS, Linux or Windows.
faq-what-laptop-sends = The laptop's program sends only your agents' logs, scrubbed first, and only of projects that you approve. It sends daily and just before your retro, and catches up after being offline. You can pair several computers.
faq-laptop-load = The laptop's program puts little load on it: a timer looks every 15 minutes whether a push is due, and nothing runs in between. A push comes about once a day, and usually takes seconds.
faq-laptop-update = The laptop's program does not update itself. To update it, paste a new line from `{ $command } pair`; an older version goes on working until then.
faq-changing-laptop = For a new, lost or returned laptop: pair the new one, and shut the old one out with `{ $command } devices revoke N`. Your retros and notes stay with me, but excluded projects must be set again. Before you hand a laptop back, `{ $command } uninstall` says how to remove my program.
faq-pairing-line-leaked = A pairing line that others have seen can't be cancelled, but it works only once, and within 30 minutes, so use it yourself now if you have not. I tell you here of every new device. If one is not yours, shut it out under `{ $command } devices`.
faq-laptop-silent = If a laptop sends nothing, run `retrocoach agent status` on it. A new project waits until you approve it with `retrocoach push`. If the laptop is not among your devices here, pair it again.
faq-file-too-big = If a file is too big, zip it, or send several smaller zips: I read them together. A paired laptop sends far less.
faq-pull-requests = For a retro on a pull request, which only you see, link your GitHub account and send me its address. It needs a GitHub token on this bot's server. I write nothing to GitHub, and can't read GitLab or Bitbucket.

## General advice

faq-tip-rules-file = In CLAUDE.md or another rules file, put what you keep repeating: how to build and test, your conventions, and what not to touch. Leave out what the code already shows, one-off tasks and secrets. Keep it short, as it is read in every session.
faq-tip-weakened-tests = If the agent deletes or weakens tests, say in the rules file that it must fix the code, or stop and ask. Commit the tests first, and read their diff before you accept “done”.
faq-tip-damage = To keep the agent from destroying work or changing too much: { teach-reversibility } Name what it must not touch, and have it ask before it deletes anything.
faq-tip-fresh-session = Start a fresh session for each task, and stay in one only while the task is the same. When a long one drifts, have the agent sum up, and start anew from that.
faq-tip-good-prompt = A good prompt gives the goal, the limits and a check. For example: “Add coupons to the cart. Leave the payment code alone. Done means that the cart's tests pass, with a new one for an expired coupon.”
faq-tip-plan-first = For a large task, ask for a plan before any code, correct it, and then go one checkable step at a time.
faq-tip-stuck = When the agent goes in circles, stop after the second failure. Go back to the last good commit, have it find the cause before it edits, and give it a failing test.
faq-tip-checking = Don't take the agent's “done”, or an API that it names, on trust. Have it show the tests' output after the last edit, read the diff, and run the thing yourself.
faq-tip-automatic-tests = To have tests run by themselves, put them in a git pre-push hook or in CI, and name the command in the agent's rules file. If you keep repeating that rule, `retrocoach lessons` in the repository offers a hook that holds Claude Code or Codex to it.
faq-tip-tokens = To spend fewer tokens, start a fresh session for each task, name the files that matter, keep the rules file short, and keep long outputs out of the chat.
faq-tip-choosing-an-agent = I don't compare coding agents or models, so I can't say which is better or worth its price. Give two of them the same real task, with the same check, and see which needs fewer corrections.
faq-tip-feeling-behind = Feeling behind or lost is common: working with an agent is a new skill, and I compare you with nobody. Start with one habit: give it a small task, say what done looks like, and run the result yourself. Then send me that log, and in a course tell your instructor where you are stuck.

## Scores

faq-criteria = What is scored, and how: a model gives 0 to 4 for each of these, and only where it can quote the logs: { $criteria }. What the logs do not show gets no score. It is how you work with the agent that counts, and neither the code nor politeness is a criterion.
faq-changing-a-score = I can't change a score or approve a review on request. In a course the instructor checks each review and can, and `dispute 1 <why>` asks them to.
faq-retro-and-grade = A private retro, and what you say in it, never affects a grade: the instructor sees neither. Only logs that you submit are reviewed for the course.
faq-pass-mark = I set no pass mark or final grade. How the scores count is the instructor's to say.

## For students

faq-joining-a-course = Homework for a course is handed in here, once you have joined it. Send me the code or open the link that your instructor gave; if you have none, ask them.
faq-what-to-hand-in = A student hands in the conversation with the agent, not the code: the log files that the agent saves as you work on the assignment. Drop them here, then `submit`: until then nothing is handed in.
faq-submit-some = `submit` sends all the logs that you dropped last. To hand in only some, keep those private, and drop just the right files again.
faq-resubmitting = You can redo or add to your work until its review is approved or the module is closed. New logs are added to the old ones and overwrite nothing; to replace one, take it out with `{ $command } remove`.
faq-unsubmitting = To take back a submission, remove its uploads with `{ $command } remove`, and send the new logs when you are ready. You can also leave it and just add more.
faq-late-work = Late work is taken until the instructor closes the module, and I take off no points for it. After that it needs an extension. Any penalty is the instructor's to say.
faq-deadline-reminders = I remind students of a deadline automatically, in private, a day before it, if they have not submitted and have no extension. That time can't be changed or turned off, and a deadline set less than a day ahead is only announced. An instructor can send another reminder with `{ $command } cohort remind`.
faq-when-feedback = Your feedback and scores come here once the instructor approves your review. It is drafted after the deadline, and only if you have submitted.
faq-class-totals = The class's anonymous totals are posted in the course's chat, not here, once the instructor publishes them after the deadline. They need five approved reviews.
faq-ask-instructor = Lectures, rooms, materials, certificates, pair work and the course's rules are things that I don't know, and only the instructor can move a deadline. I can pass your question on.

## For instructors

faq-course-steps = **A course, step by step.** Ask for each in your own words.
    1. Start a cohort, and give your students its invitation.
    2. Set a module's deadline. Students drop their logs in their own chat with me.
    3. At the deadline I draft a review for each. You edit and approve it, and only then does the student see it. That cannot be undone.
    4. Publish the anonymous totals, and get the report with a CSV of the scores.
    To begin, add me to the course's chat and type `{ $in_group } cohort new NAME` there.
faq-hand-in-text = Here is a text to forward to students, on how to hand in.
    1. Join the course in Retrocoach by its invitation.
    2. Find your agent's logs of the assignment: Claude Code keeps them in `~/.claude/projects/`, and Codex in `~/.codex/sessions/`.
    3. Drop the files, or a zip, into your private chat with Retrocoach, never into the course's chat.
    4. Press Submit: until then nothing is handed in.
faq-changing-the-channel = To link a course or a team to a channel, or move it to another, add me there and type `{ $in_group } cohort bind` or `{ $in_group } team bind` in it. My posts go there from then on. A channel serves only one course or team.
faq-student-consent = Each student consents for themselves, twice, before they can submit: to the terms that you are shown yourself, and on joining, to this. Instructors see their name, whether they submitted, and the review of it, with quotes and scores, but never their talk with me. The class gets only totals. They can leave, export or erase at any time.
faq-nothing-goes-out = Nothing goes out by itself: a student sees a review only once you approve it, and the class sees totals only once you publish them.
faq-what-the-class-post-holds = The class's post holds how many took part, a chart of the totals, what went well, how much advice was applied, up to three topics to teach and a question to discuss. It names nobody, and quotes only what a student has offered. It needs five approved reviews, and the instructor previews and can edit it first.
faq-editing-a-review = You can reword, drop or rescore any point of a review, and add a note: open it in the queue and press Edit. That works after approval too, and the student is told of the change.
faq-sending-work-back = To send work back for another try, hold its draft instead of approving it, and give the student more time with `{ $command } cohort extend NAME`. I tell them the new date, but what to redo is for you to tell them. When they submit more, a new draft replaces the old one, with any edits of yours.
faq-no-recall = An approved review or a published post can't be called back. You can still correct a student's score, but the posted totals stay as they are.
faq-students-messages = A student's message, dispute or request for more time comes to this chat at once, with a button to answer. I keep no separate inbox, so if you see none here, nobody has written.
faq-no-read-receipts = I can't tell whether students have read their reviews, and I send no notice of each submission. You can see who has submitted at any time, and a later draft says whether earlier advice was applied.
faq-no-submitting-for-others = You can't hand in logs for a student: any that you drop here count as your own. Ask them to send theirs to me, with an extension if need be. For logs that came another way, `retrocoach report reviewer FOLDER` on your computer reviews a folder with a subfolder for each student.
faq-no-announcements = I can't send your own words or announcements to a whole group, or start a talk with one person. Write those in the group's chat. In a course I do announce each deadline, and a day before it remind those who have not submitted.
faq-no-module-deletion = I can't delete a module, so its submissions stay. You can move its deadline. Closing the whole course, or removing a student, does delete what was submitted.
faq-no-renaming = I can't rename or copy a course, a team or a module. You can start a new one under the right name.
faq-second-leader = To have a colleague or an assistant approve reviews, run a group with you or take it over, send them the link from `{ $command } cohort invite reviewer` or `{ $command } team invite reviewer`.
faq-closing-a-group = Closing a team or a course deletes its totals and what was submitted to it, for good, and there is no archive. To keep them, leave it open, or save its report first. `{ $command } team close` or `{ $command } cohort close` does it, after asking, and everyone keeps their own retros.
faq-gradebook = I don't connect to Canvas, Moodle or another gradebook. The course's report comes with a CSV of all scores, which you can import.
faq-no-cheating-check = I don't detect copying or cheating, and take no attendance. I do flag a draft whose log is very thin or seems to address the reviewer. If you doubt one, read its quotes, and ask the student to talk you through the work.
faq-own-rubric = The eight criteria are fixed, but you can reword them and their levels, for a whole course and not for one module. Whoever runs this bot adds your rubric as a file, and `{ $command } cohort rubric` chooses it.
faq-assignment-text = To give students the assignment, put its text after the deadline: `{ $command } cohort period Module 1 2027-01-15 18:00 Build a…`. They can read it at once.

## For leads and admins

faq-lead-sees = As a lead you see how many have joined, and anonymous totals of scores and habits once five have. An admin also sees all teams' totals side by side. Neither sees anything about any one person.
faq-leaders-own-retro = An admin, lead or instructor can have private retros of their own, like anyone: drop your logs here, or pair your laptop. They stay apart from any course that you teach. If your weekly retro is paused, `{ $command } resume` turns it on.
faq-no-member-list = I can't list a team's members, or say whether one person has joined, set up or had a retro. You get only the head count, so ask them yourself.
faq-no-team-removal = I can't take someone off a team, or move them to another. Ask them to type `{ $command } team leave`; their own retros stay.
faq-no-team-schedule = I can't pause, move or require retros for other people, remind a team, or set its priority. Each sets their own, as with `{ $command } pause`, so ask them in your channel.
faq-when-team-totals = A team's totals are made when a month or a sprint ends, are then posted in its channel if it has one, and need five members who had a retro in that time. There are no live figures, and no posts on request. A lead makes them weekly with `{ $command } team sprint 1`, and links a channel by typing `{ $in_group } team bind` in it.
faq-who-is-counted = A team's totals count only those who have joined it as members, so a lead or admin is in them only after joining too. They add up the scores and counts of members' retros since joining, and nothing from a tracker. A person can be counted in only one team.
faq-showing-value = To show management the value, I have no figure for time or money saved, and no proof of a return. `{ $command } team report` gives a page to forward, with the team's anonymous totals period by period; it has no CSV. An admin also gets how many people joined and were active.
faq-rollout = **To bring people in,** post a Start button in a channel, or invite them by mention. Each sees the terms and decides for themselves. Start a team for anonymous totals, or a cohort for a course. You see how many joined, and never anyone's retro.
faq-who-can-sign-up = On Slack anyone in the workspace can sign up, and I can't restrict that; on Telegram only admins and those with an invitation can. On Telegram I can't write first, so pass the link on yourself. `{ $command } invite end` ends my invitations.
faq-announcement-text = I don't write announcements to order, but here is a true one to copy or adapt. { announcement } { announcement-privacy }
faq-offboarding = When someone leaves the company, nothing is erased by itself, though their logs expire after { $days } days. They can erase everything with `{ $command } forget`, or whoever runs this bot can, with `retrocoach admin remove` on the server. I can't do that, or bar anyone, from this chat.
faq-no-central-install = The laptop's program can't be rolled out centrally: each person pairs with a one-time code, and approves their own projects. It is optional, as logs can be dropped into the chat.
faq-second-admin = To add or remove an admin, change RETROCOACH_ADMINS on the server and restart the bot; that can't be done in this chat. `{ $command } invite reviewer` lets someone start teams and courses.
faq-github-setup = To connect a GitHub organisation, set GITHUB_TOKEN and RETROCOACH_GITHUB_REPOS on the server. Each person then links their own account, and gets a private retro after each merge.
faq-self-hosted = Retrocoach is open source, and runs on a server of your own, with no public address. `retrocoach init` sets it up.
faq-which-models = It can use Claude, directly or through Bedrock, Vertex or Foundry, a local model, or none. With a local one or none, no text goes to a model provider.
faq-server-settings = The model, spending caps, how long logs are kept, backups, upgrades, which keep the data, the chat platforms and the admins (RETROCOACH_ADMINS) are set on the server, and not in this chat. `retrocoach doctor` checks it there, and `retrocoach --version` names the version.
faq-bot-health = I am up, as I am answering, but I can't show my health, errors or queue in this chat. On the server, `retrocoach doctor` checks the tokens, model and database, and the log has the errors. If the model is down, people get a review by rules, and I try again for a day.
faq-shutting-down = To shut the whole bot down and wipe everyone's data, stop it on the server, and delete its data folder, its database and your backups. There is no export of everyone, so first ask people to save their own with `{ $command } export`, and to remove the laptop's program. Messages in the chat stay with its platform.
faq-compliance = Retrocoach has no certification such as SOC 2, no data-processing agreement, no audit log for admins and no single sign-on of its own: you run it yourselves, and people sign in through the chat. Its manual has a threat model and a list of all stored data for a security or GDPR review.
faq-cost = Retrocoach itself is free, and the model is paid for by whoever runs this bot. By the prices that I know, I stop at ${ $review } for one review and ${ $month } a month for one person.
faq-cost-so-far = I show no total of spending in this chat. It is at most the monthly cap for each active person, and your model provider's bill has the sum.

## What it cannot do

faq-platforms = I work in Slack, Telegram and the terminal, and not in Teams, Discord, e-mail or another chat. With none of those, `retrocoach retro` holds a retro on your own computer.
faq-switching-platform = Slack and Telegram accounts are separate, so your history does not carry over from one to the other. If this bot runs in both, start anew in the other, and send logs or pair your laptop there. `{ $command } export` saves what I hold here.
faq-no-coding = I don't write, fix, run, revert or merge code, or do assignments. Do that with your agent, and send me its log: I'll show what could go better.
faq-no-integrations = I can't send anything to Jira, Notion, a calendar, e-mail or another person. Your notes are a file that you can forward or paste yourself.
faq-no-reminders = I can't set a reminder of your own, or one at a time that you choose, so put that in your calendar. I do remind you of an unanswered weekly retro and, a day before, of a course's deadline. `{ $command } snooze 3h` puts a retro off until later.
faq-reporting-a-bug = To report a bug, give feedback or reach a person, write to whoever runs this bot, such as the one who invited you. I collect no feedback, and pass nothing on to them or to my makers. Tell them what you typed, when, and what I answered.
faq-only-weekly = Retros come by themselves once a week, and at no other rhythm. You can skip a week, or pause and start one whenever you like.
faq-cannot = I can't do that. I hold retros on your coding agent's logs, for you, a team or a course. Send me a log to begin, or see what else I can do with `{ $command } help`.
faq-cost-no-model = Retrocoach itself is free, and no model is in use here, so it costs only the computer that it runs on.

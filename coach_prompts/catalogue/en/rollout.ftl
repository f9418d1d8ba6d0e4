# Bringing people to the bot.

about-announce = Post a Start button in a channel
example-announce = announce
about-usage = How many joined, paired and were active
example-usage = usage
do-usage = How many joined?
about-invite-end = End all invitations to this bot
example-invite-end = invite end
do-invite-end = End all invitations

## The announcement

button-start = Start
announcement = **I'm Retrocoach, a coach for your work with coding agents.** Once a week I read your agent's logs, show where the week went, and ask about up to three things that I saw. Press Start to see a sample first.
announcement-privacy = We talk in private. I show nobody your retro, and I rank nobody.
announced = The Start button is posted.
announced-link = It lets in up to { $count } people within { $days } days, also if it is forwarded.
announce-how = Type `{ $command } announce` in the channel that should get the Start button, once I have been added there.
announce-how-telegram = Add me to the group, and type `{ $in_group } announce` there. The button lets in 50 people; `{ $in_group } announce 200` sets another number, up to 1000.
cannot-post-there = I may not post in that channel. Add me with `/invite` and my name there, and try again.
cannot-post-there-telegram = I may not post in that group. Add me, let me send messages there, and try again.
slack-other-workspace = This button is for people of the workspace that installed me. If you are one, type { $command } here.

## Invitations

invite-how = `{ $command } invite @ann @bob` writes to them, and `{ $command } announce` in a channel posts a Start button.
invite-how-telegram = `{ $command } invite 30` gives one link for 30 people, or any number up to 1000. `{ $command } invite end` ends every link.
invite-many = This lets in up to { $count } people, within { $days } days:
invite-not-needed = Everyone in this workspace can write to me already, so no link is needed.
invite-ended = No invitation to this bot works any longer. Whoever has opened one stays, and each team's or cohort's own invitation goes on.
invite-groups-go-on = If it is the invitation to your team or cohort that should stop, end that too.
invite-sent = { $count ->
        [one] I'm sending them an invitation.
       *[other] I'm sending an invitation to { $count } people.
    }
will-invite-to-bot = Invite { $people } to this bot, in your name.
will-invite-founder = Make an invitation that lets its holder start cohorts and teams.
will-end-bot-invitations = End every invitation to this bot. Whoever has opened one stays, and each team's or cohort's own invitation goes on.
invite-too-many = Mention at most { $count } people at a time. Nothing is sent; for more, post a button in their channel.
invite-cannot-write = I could not tell whom you mean. Pick each name from the list that opens at the @, or pass this on.
invite-cannot-write-telegram = Telegram lets no bot write first, so forward this to them.
invite-to-forward = This lets them join { $name }, within { $days } days:
invited = **{ $by } has invited you.**
invited-as-reviewer = **{ $by } has invited you,** and lets you start cohorts and teams.
invited-to-group = **{ $by } has invited you to { $name }.** Start shows what that would share, before you decide.

## Counts for admins

usage = **{ $joined }** joined, counting you.
    Of those, **{ $paired }** paired a laptop, and **{ $active }** had a retro or answered in one in the last { $days } days.
usage-too-few = **{ $joined }** joined, counting you. Once { $floor } have, I'll also say how many paired and were active; before that, it would tell you who.
usage-never-who = I give counts, never names, and have no other figures of use here. `{ $command } announce` brings more people in.

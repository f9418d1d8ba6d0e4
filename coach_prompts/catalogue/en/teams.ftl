# Teams, and the company view.

join-team-member = **Join { $name }?** The scores and counts of your retros from now on go into totals of at least five people, by month or by sprint. Nobody, no lead and no admin, gets your name, your figures or a word of your logs from me. You can leave at any time. Type `agree` to join.
join-team-reviewer = **Become a lead of { $name }?** You can invite people and get its totals, and nothing about any one person. Type `agree` to go on.
joined-team-member = You are in { $name }. It has totals only once five have joined; your own retros work either way. `{ $command } status` shows where you were counted, and `{ $command } team leave` ends it.
joined-team-reviewer = You lead { $name }. `{ $command } team` lists what you can do.
one-team-only = You can be counted in only one team. `{ $command } team leave` first.
leave-team = Leave **{ $name }**?
left-team = You have left { $name }. Totals that are already made stay as they are.
no-team = You are in no team. Its lead can invite you, or `{ $in_group } team new NAME` starts one. A team gets totals of five or more people. { team-no-ranking }
team-needs-name = What shall it be called? Type `{ $in_group } team new NAME`, best in its group or channel.
team-made = **{ $name }** is ready. Its totals come each month, from five or more members who had a retro; `{ $command } team sprint 2` makes that every two weeks. You are counted only if you join too. **With fewer than five, there are never any totals.**
    { team-instead }
team-instead = A small team can invite a neighbouring one, and share its totals. Private retros, `{ $command } lessons` and `{ $command } pr URL` need no team, and lessons are diffs that you can review together.
team-too-small = Fewer than { $floor } have joined { $name }, so it gets no totals: they would tell of each person. Everyone's own retros work as usual.
team-no-ranking = Nobody gets a ranking or a view of one person from me, not even an admin.
team-help = After `{ $command } team`: `invite`, `share` (the Join button), `sprint`, `invite reviewer` (another lead), `report`, `language`, `bind`, `use NAME`, `close`. { team-no-ranking }
team-member-help = You are a member of { $name }. `{ $command } team report` gives its totals, and `{ $command } team leave` leaves it. { team-no-ranking }
team-no-totals = There are no totals yet. They are made when a month or a sprint ends, and need { $floor } members of a team who had a retro in it.
team-period-withheld = { $name } has no totals for { $period }. Fewer than { $floor } members had a retro, or comparing it with an earlier period would have set one person apart. More people taking part mends either.
team-file = { $name }: totals by period.
team-totals-will-hold = { $small ->
        [0] {""}
       *[other] They need { $floor } members who each have a retro in the period.{" "}
    }Totals show the team's scores, its common problems and the change since the period before, with no names. { $posted ->
        [0] You get them here, with `{ $command } team report`.
       *[other] I post them in the team's channel by myself, and `{ $command } team report` then gives them as a page.
    }
team-report-of-what = `{ $command } team report` takes no name: it gives the totals of { $name }. For another team of yours, type `{ $command } team use NAME` first. { team-no-ranking }
company-admins-only = An admin of this bot can get you the company view: each team's totals, side by side. { team-no-ranking }
company-file = Teams side by side, by period. { team-no-ranking }
team-reports-in-chat = A team's totals are in the chat: `{ $command } team report`, or for an admin `{ $command } team company`. { team-no-ranking }

## Joining, and sprints

team-head-count = **{ $name }:** { $least } to { $most } people have joined. An exact count would tell of single people.
team-review = **{ $name }, { $period }.** This rests on { $people } people.
team-join-post = **Join { $name } on Retrocoach.** You get a private retro each week on your work with coding agents. This channel gets only totals of five or more people: no names, no quotes, no ranking. Joining is your own choice.
team-join-posted = The Join button is in the channel of { $name }, and anyone there can use it for { $days } days. `{ $command } team share` posts it again, and `{ $command } team invite` ends it.
team-period = Totals are made { $weeks ->
        [0] each month
        [one] each week
       *[other] every { $weeks } weeks
    }. The next totals run up to { $day }.
team-sprint-how = `{ $command } team sprint 2 { $example }` sets sprints of 2 weeks (1 to { $weeks }), one of which starts that day. `{ $command } team sprint off` goes back to months.
team-rhythm-changed = The lead of { $name } has changed its periods. Totals still need five people, and name nobody.
about-team-share = Post the team's Join button in its channel
example-team-share = team share
about-team-sprint = Get the team's totals by sprint
example-team-sprint = team sprint 2

# The words by which a sentence is understood when there is no model. Those of all languages are used together.
#
# `keywords-NAME` lists an action's phrases, between commas or on lines of their own. A phrase matches if the
# sentence has each of its parts, in any order, and the phrase with the most words wins.
#   a|b     either word          a_b   these words in a row     stem*   any word that starts so
#   @group  any of its synonyms  -a    only without this word   !       counts as two words more
#   <mark>  the sentence has this: see handlers/sentences/by_keywords.py
#   = ...   the command's words; handlers/sentences/values.py fills in each <value>

keyword-groups =
    @see show see view look list display give get send pull check open bring read share want need gimme
    @erase delete* remove* erase* wipe* purge* destroy* nuke clear drop scrap rid trash discard withdraw take_back undo
    @retro retro* review reviews session checkin check_in debrief reflection
    @logs log logs transcript* session sessions file files upload* jsonl conversations chats zip
    @data data info information stuff records everything
    @laptop laptop* computer* machine* device* macbook* mac pc desktop* workstation*
    @start start begin run do lets launch kick go ready make open want like have time
    @create create make set_up setup start new add open spin
    @ping ping* messag* remind* writ* bother* bug* nag* notif* text* spam* contact* send* dm* pester*
    @stop stop dont no_more quit enough disable turn_off switch_off cease never
    @reads see sees seen seeing read reads reading view* access* visible visibility look looks know knows shared share shown gets told find_out
    @others manager* boss lead leads admin* hr colleague* coworker* teammate* team employer company anyone anybody someone somebody others classmate* students student people everyone who
    @teacher instructor* teacher* prof professor* mentor* reviewer* tutor* lecturer* ta
    @model llm* model* ai anthropic openai gpt cloud provider* third_part* external* train*
    @agent claude codex cursor copilot gemini aider windsurf cline opencode amp chatgpt kiro roo jetbrains vscode zed agents tools ide ides editors
    @score score* grade* mark marks points result* rating* feedback
    @cohort cohort* course class group bootcamp
    @team team* squad* department org
    @people people folks members users engineers devs developers colleagues teammates everyone others guys hires coworker* colleague teammate someone
    @submit submi* hand_in handed_in turn_in turned_in handing_in turn_it_in hand_it_in turn_these_in hand_these_in turn_this_in hand_this_in
    @deadline deadline* due cutoff
    @period period* module* week assignment* homework* sprint* round hw lab unit
    @move move change switch reschedul* shift make set put prefer instead better rather every schedule works can could do
    @later later tomorrow tonight hour* minutes min mins bit while 1h 2h 3h 4h 1d 2d 3d days afternoon evening lunch <weekday>
    @leave leave leaving quit exit unenrol* drop_out dropped dropping take_me_out take_me_off remove_me get_out out_of withdraw_from
    @invite invit* link code add onboard* join enrol*
    @right right correct fair true agree* yes yeah yep yup spot_on accurate valid guilty exactly makes_sense good_catch checks_out fine ok
    @wrong wrong nope no incorrect false untrue disagree* not_true not_right isnt_right isnt_true not_correct not_fair unfair inaccurate not_accurate off mistake* nonsense bs nah didnt_happen never_happened dont_agree not_what
    @tone tone style voice be more less too bit little talk speak go
    @next this_week* next_week* this_one next_one this_friday next_friday this_time one_week a_week today todays the_next
    @advice advice recommendation* suggestion* tip tips

## A retro

keywords-retro = @start @retro -@others, another|new retro*, retro* now|please|pls|today, my_own retro* !
    review|analy* my|the @logs|week|work, go_over|go_through|look_at week|@logs, coach me, lets_go|lets_start|lets_begin
    retro* last|past days = <number>
keywords-week = my|this|last|the week how|hows|@see|summar*|overview|recap|breakdown|stats, weekly summary|stats|overview|recap|numbers
    what did_i|have_i work*|do|done|spend|spent, where time go|went, how_much|how_many time|tokens|prompts|sessions i|my, my stats|numbers|usage
keywords-history = past|previous|earlier|old|older|prior|last|all retro*|notes|reviews !, history, last_time what, last_weeks notes|retro* !
keywords-report = report -@team -@cohort, personal|my report !, pdf|html
keywords-trajectory = getting|got|gotten|get|doing better|worse, improving|improved|progress*|trend*|trajectory, how_am_i_doing
    @score over_time|chang*|history|months|compar*
keywords-notes = notes, write|sum|wrap it_up|up|this_up, summary|summari*|recap|takeaways -week -@team
    thats_all|thats_it|were_done|we_are_done|im_done|all_done|done_for|finish_up|thats_enough|call_it, finish|end|close retro*|here
keywords-scores = my|me|i @score -<point>, scores|grades|marks <question>|<short>, @score out|ready|yet|back|available, how_did_i_do, my review ready|yet|back|where
keywords-advice = @advice, what should|could|can i do|done|change|try|improve, how improve|avoid|fix|better i, do_differently|done_differently|done_instead
    ill|i_will|will|lets try|do_that|give_it !, sounds_good|good_idea|deal|ill_take, accept* -<point>
keywords-more = what_else|anything_else|something_else <question>|<short>, more|other observations|findings|points|things, next point|one|observation
keywords-show = <point> show|evidence|proof|quote*|example*|where|source|when|based|mean|explain|detail*|elaborate|why|more|understand = <point>
    evidence|proof|quote|quotes|prove = <point>, where did you|i get|see|find|do|say = <point>, show_me where = <point>, what based_on, what_do_you_mean
keywords-right = <point> @right = <point><reason>, all_true|all_correct|all_fair|all_three @right|<short>|true|fair = 1 and 2 and 3, fair_point|youre_right|you_are_right|thats_right|thats_fair|thats_true|good_catch <short>
keywords-wrong = <point> @wrong = <point><reason>, <point> not @right ! = <point><reason>, thats_wrong|thats_not_true|thats_not_right|youre_wrong|never_happened <short>
keywords-deliberate = <point> on_purpose|deliberate*|intentional*|by_design|meant_to|intended|conscious*|my_choice|knowingly ! = <point><reason>
keywords-accept = <point> accept|take|try|adopt|commit ! = <point>
keywords-decline = <point> decline|reject|pass|wont|not_for_me ! = <point>, <point> @advice no|not|dont|skip ! = <point>
keywords-priority = focus|focusing|concentrate i|my|lets|me|want = <text>, priority|priorities|goal my|is|set|next|make = <text>
    want|like|need to_work_on|to_get_better|to_improve|to_learn ! = <text>, matters_most|most_important|main_thing = <text>
keywords-dispute = disput*|appeal*|contest|challenge|regrade = <disputed> <text>, disagree*|unfair|too_low|wrong @score ! = <disputed> <text>

## The schedule

keywords-schedule = <weekday>|<time> @move|@retro -@deadline -remind = <weekday> <time> <zone>, <weekday> <time> -@deadline = <weekday> <time> <zone>
    <weekday> <short> = <weekday> <time>, mondays|tuesdays|wednesdays|thursdays|fridays|saturdays|sundays = <weekday> <time> <zone>
    <zone> im|i_am|live|based|moved|time|timezone|zone|clock|now|tz = <weekday> <time> <zone>, timezone|time_zone|tz = <zone>
    change|move|different|another|pick|set day|time|schedule, reschedul*, when|what_time|what_day next|my|our|is retro* !, my schedule
keywords-snooze = snooze|postpone|delay|defer = <length>, remind|ping|ask|nudge|come_back|try me|again|back @later ! = <length>
    not_now|not_right_now|not_today|busy|in_a_meeting|on_a_call|no_time_now|brb = <length>, later|tomorrow <short>|do|lets|maybe|can|continue|finish|talk|this = <length>, push|put back|off
keywords-skip = skip* @next|@retro|week|friday|<short> !, no|not|cancel|pass|without @next -@deadline, no|cancel @retro @next !, sit_out|sit_this
keywords-pause = pause*|unsubscribe|opt_out|suspend, @stop @ping -about, @stop @retro|weekly|reminders|bot|you|this -about -@next, stop <short>, how stop|turn_off|disable|turn_you_off
    vacation|holiday*|on_leave|pto|ooo|sabbatical|parental|out_of_office, leave_me_alone|go_away|shut_up, take break, turn off, until_i|until_further|for_a_while @stop|hold|away|off
keywords-resume = resume|unpause|resubscribe|reactivate|reenable, im_back|i_am_back|back_from !, turn|switch back_on|on_again|it_on !, start|restart again|back @retro|@ping !

## Preferences

keywords-directness = blunt*|harsher|tougher|brutal*|meaner|sugarcoat*|sugar_coat*|roast|hold_back = blunt, too soft|nice|polite|gentle ! = blunt, more direct|honest|critical|strict ! = blunt
    gentle*|softer|nicer|kinder|friendlier|go_easy|ease_up|tone_it_down = gentle, too|less|so|bit harsh|blunt|rude|mean|direct|critical|negative|aggressive ! = gentle, be nice|kind|polite|soft = gentle
    be direct = direct, tone|directness
keywords-language = russian|ru speak|talk|switch|in|use|language|answer|reply|write = ru, english|en speak|talk|switch|in|use|language|answer|reply|write = en, language*, speak|switch|reply|answer spanish|german|french|chinese|portuguese
keywords-mute = mute = <criterion>, @stop bring*|mention*|rais*|flag*|comment*|point*|telling|talking|harping|about ! = <criterion>, dont_care|tired_of|sick_of about|hearing = <criterion>, @stop show* kind|type|sort|again ! = <criterion>
keywords-unmute = unmute ! = <criterion>, bring_back|mention_again|raise_again = <criterion>

## Logs and laptops

keywords-logs = where @logs -go -stored -sent, find|locate|location|folder|directory|path @logs, how send|upload|give|share|get|export|attach|add|feed @logs !, how upload, what|which @logs send|upload|need|format*
    upload|send|add another|more|zip|several|multiple <question>, too big|large
keywords-pair = install*|instal|pair|pairing|cli, connect|link|hook|set_up|setup|add|sync*|register @laptop -which -connected, automatic*|auto @logs|send*|sync*|push*|upload*, command_not_found, how set_up|setup|set_it_up|set_this_up -@team -@cohort, local agent
keywords-devices = @laptop which|what|list|connected|paired|linked|my_devices|show, @laptop @erase|revoke|unpair|disconnect|unlink|lost|stolen|sold|old|deauth* !, devices, unpair|revoke, uninstall*
keywords-agents = @agent support*|work|works|compatible|handle|use|using|too|also|only|ok|about|read -@logs|where, @agent @logs support*|work|read|take|accept|handle !, which|what agents|tools|assistants|ides|formats !, supported

## What is held

keywords-status = status, what hold|store*|have|keep|got|saved on_me|about_me|of_mine|for_me|my_data -remember, did|have you get|receive*|got @logs|it, who has_seen|saw|viewed|looked|opened !, am_i paused|subscribed|set_up, how_much spent|spend
keywords-memory = remember*|memory|memories, what know|learned|learnt about_me !, forget what_i_said|that_i|about|thing !, what my priority|priorities|goal* !
keywords-export = export* -how|@logs, export my @data|notes|retro* !, copy|download|dump|backup|archive|takeout @data|notes|all !, send|give all|everything my|you @data, gdpr
keywords-remove = @erase @logs|project|repo -all|everything, wrong @logs|project|repo, @logs|sent by_mistake|accident*, @erase last|latest|that @logs !, @erase what_i sent|uploaded, unsend
keywords-forget = @erase|forget everything|all_my|all_of_my|my_data|account|all_data|about_me|all_you|it_all !, forget_me|delete_me|erase_me, be_forgotten, start_over|from_scratch|clean_slate

## Lessons

keywords-lessons = lesson*, claude_md|agents_md|cursorrules|instruction_file*|conventions !, rules|guidelines|instructions repo*|add|project|agent|suggest*|write, same|repeat*|recurring|keeps mistake*|error*
keywords-pr = <pr> ! = <pr>, pr|prs|pull_request*|merge_request* @retro|look|check|analy*|my|this|go_over !
keywords-github = github|gh -<pr>
keywords-github-unlink = github unlink|disconnect|@erase|revoke|detach !

## Cohorts

keywords-submit = @submit -<question>, @submit please|pls|can_you|how|these|this|it|want -did -when -have -was, send|pass|give these|this|it|them|logs @teacher|grading|review -tell -message, count|use these|this|it for @period, this_is|these_are|heres my homework|assignment
keywords-private = keep|make|leave|stay private|to_myself|for_me|personal !, just_for_me|only_for_me|for_myself !, dont|not @submit|send|share|count this|it|these|that !, private -<question>
keywords-deadline = @deadline -extend* -extension -set_the -move, what|when|whats|whens @deadline !, when|until|by @submit <question>, how_long|how_much_time|how_many_days left|have !, time left, am_i late, too_late
    did|have|has|was|is my|i|it @submit|go_through|went_through|count* <question> !, submission status|received|ok
keywords-instructor = tell|message|write|ask|let|contact|email|notify|inform|forward|reach|talk|question|pass_on @teacher ! = <text>
    extension|extra_time|more_time|more_days|extra_day*|another_day|few_days|extend|be_late|day_late|days_late = <text>
keywords-cohort-new = @create @cohort -@period -invit* = <name>, @create @cohort called|named ! = <name>
keywords-cohort-leave = @leave @cohort !, take_me_out|unenrol*|drop_out
keywords-cohort-invite = @invite student*|@cohort|them, invit*, join* link|code, how students join|sign_up|get_in|get_access !
keywords-cohort-period = @create|next @period -draft* = <name> <date>, @create|set @period @deadline ! = <name> <date>, set|move|change|push|shift|make @deadline ! = <name> <date>, @period @deadline <weekday>|<time> = <name> <date>
keywords-cohort-missing = who|whos|which|how_many|anyone|everyone|everybody @submit|missing|late|sent|behind|outstanding|uploaded|handed|turned !, missing|stragglers|roster, submissions, how_many|list|who students|joined|enrolled
keywords-cohort-remind = remind|nudge|ping|chase|poke|reminder students|them|everyone|those|missing|stragglers|who|class|late|rest|send ! !
keywords-cohort-review = close|end|finish @period|submissions, start|run|generate|make|begin reviews|grading|drafts|reviewing, review|grade now|early|everyone|them
keywords-cohort-queue = draft*|queue, what|anything waiting|pending|to_review|to_approve|to_check, disput*|appeal*|complain*, @see|change|edit|adjust|override <person> @score|review|work, @see reviews, messages|questions students|from
keywords-cohort-all = approve|accept all|everything|them|everyone|rest !
keywords-cohort-publish = publish*|release -before -until -after, post|send_out|share|announce results|totals|summary|@score
keywords-cohort-report = report|summary|overview|stats|average*|totals|doing|did @cohort|students|overall !, csv|spreadsheet|gradebook|excel, export|download @score !, common|most mistakes|problems|struggl*
keywords-cohort-remove = @erase|kick|expel <person>|student -@logs = <person>
keywords-cohort-close = @erase|close|archive|shut|end @cohort -from
keywords-cohort-extend = extend*|extension|more_time|extra_time|extra_day*|more_days ! = <person> <date>, give|let|allow <person> until|till|days|late|week ! = <person> <date>

## Teams and roll-out

keywords-team = how_many|size|headcount|head_count|who @team !, headcount|head_count
keywords-team-new = @create @team -@invite -report = <name>, @create @team called|named ! = <name>
keywords-team-invite = @invite @team|@people ! = <mentions>, invit* = <mentions>, join* link|code = <mentions>
keywords-team-report = @team doing|report|totals|summary|stats|numbers|overview|results|trend*|progress*|averag*|@score|improv*|struggl*|problems|metrics|dashboard|weak*|going|better !, totals|aggregate*, how_are_we|we_doing
keywords-team-company = company|teams|org|organi* view|report|compar*|all|across|overview|totals !
keywords-team-leave = @leave @team !
keywords-invite = invit* = <mentions>, add|onboard|access @people|friend = <mentions>
keywords-announce = announc*|introduce_yourself|roll_out|rollout, post|tell|introduce|intro channel|everyone|company
keywords-usage = how_many joined|using|use|active|signed|paired|users|connected|installed|onboarded|started|tried !, adoption|uptake, usage stats|numbers|count*, anyone|people using !

## Fixed answers

keywords-sample = sample|demo|example -<point>, what look|looks like, try|test|preview without|first|it_out|before, fake|dummy @data|@logs, @see sample|demo|example !
keywords-start = what you|this|bot|retrocoach do|does|for|is_this|are_you|about <question>, who_are_you|what_are_you|what_is_this|whats_this, how this|it|you work|works, how|where start|begin|started|use, get_started|getting_started|first_time|im_new|new_here|walk_me_through
    now_what|what_now|whats_next|what_next|next_step*, what_is|whats a_retro*, tell_me_about yourself|you
keywords-help = help -me_write, commands|options|menu|features|manual|docs, what can you|i do|ask|say|type -instead -differently !, im_lost|confused
keywords-privacy = @others|@teacher @reads <question> !, privacy|confidential*|anonym*|spying|spy|surveillance|monitor*|tracking|snitch*, is|are|stay|stays private|safe|secure <question> !, what can|do|will i @reads as|about|of !, can|do|will i @reads raw|their|students|student|individual|prompts|conversations !
    used_against|performance_review*|get_fired|report_me|report_to !, who_can|who_else|who_has_access|who_sees !
keywords-model = @model send*|sent|go|goes|see*|use*|using|which|what|shared|read*|get*|@data|code !, where @data|@logs|code|prompts go|goes|sent|end_up|stored|hosted|kept|live* !, secret*|password*|api_key*|keys|credentials|scrub*|redact*|pii|sensitive|encrypt*|security|nda|proprietary, code leave*|upload*|sent|store*|see|read <question>
keywords-retention = how_long keep|kept|store*|retain*|hold|held|stay*|save* !, retention|expire*, when @data|@logs deleted|erased|removed !, keep|store* forever !, do_you keep|store|save
keywords-cost = cost*|price*|pricing|bill|billing|billed|pay|paying|paid|expensive|budget|charge*|subscription|money|dollars !, is|its|for free, how_much is_this|is_it
keywords-ranking = rank*|leaderboard*|top_performer*|underperform* !, who|whos|which worst|best|weakest|strongest|lowest|highest|slowest|most|least|struggl*|bad|slack*|lagging ! !
    <person> retro*|week|notes|logs|prompts|doing|sessions|stats|scores|results|numbers|data -my -draft* !, others|everyone_else|classmates|other_students|peers get|got|@score|doing|compar* !, compare me|people|engineers|devs|them, per_person|by_person|by_name|each_person|each_engineer|individual*|names
keywords-grading = how graded|scored|marked|assessed|evaluat*|calculated|grading|scoring|judge*|grade|score -did_i !, rubric|criteria, @score based|mean|means|scale|work|works !, give_me|raise|bump|change|increase full|higher|better|max*|top|perfect @score !, affect|count* @score
keywords-teaching = first_time|walk_me_through|how_does|how_do_i|get_started|guide|steps|workflow @cohort|students|teach* -@invite !, walk_me_through|get_started|how_does_this_work|where_do_i_start !
keywords-unrelated = write|generate|fix|debug|refactor|implement|translate|solve regex|script|function|code|test|tests|query|sql|poem|essay|email|bug|homework|program !, weather|joke|recipe|plagiar*|cheat*|capital_of|pizza|lunch_order|bitcoin !, canvas|moodle|jira|blackboard|lms|notion|confluence|calendar|classroom ! !, book|order meeting|room|flight|food
keywords-hello = hi|hello|hey|heya|hiya|yo|howdy|good_morning|good_afternoon|good_evening|morning|sup|how_are_you|you_there <short>, how_are_you|hows_it_going|are_you_there|hi_there|hey_there|hello_there|good_morning
keywords-thanks = thanks|thank|thx|ty|cheers|appreciate* -<question>, bye|goodbye|see_you|see_ya|cya|good_weekend|good_night|take_care, helpful|useful|awesome|great|love|nice|cool was|this|thats|very|super|really|<short>
keywords-cancel = never_mind|nevermind|nvm|forget_it|forget_that|scratch_that|ignore_that|ignore_me|disregard|doesnt_matter|changed_my_mind|wrong_chat|wrong_window !, cancel|no|nope|nah <short>, dont|do_not @erase ! ! !, not_yet|hold_off|hold_on

## Lists of words. `_` joins those of a phrase.

words-alphabet = abcdefghijklmnopqrstuvwxyz
words-small-talk = thanks thank thx ty cheers ok okay k kk cool nice great good awesome perfect alright sure yes yeah yep yup no nope nah hi hello hey yo bye goodbye cya lol haha hahaha hmm hm wow oh ah got gotcha noted understood morning evening weekend helpful useful interesting np appreciate appreciated see
words-filler = you it a lot so much very really that thats this was is for the all have there man mate bot coach again and too then i soon later next week day night nice one help well super
words-opener = hey hi hello ok okay so and but also oh well hmm um btw actually just please pls plz now yeah yes no oops sorry wait quick thanks lol then
words-question = how hows what whats where wheres who whos why which whens when_is when_do when_does when_will when_are when_can when_should can_i can_you can_u can_we can_my can_the can_anyone could_i could_you could_we do_i do_you do_we do_my do_the does did_i did_you did_my did_it is_it is_this is_that is_my is_there is_the is_anyone are_you are_my are_there are_the are_we am_i will_i will_you will_my will_the will_it will_this would_you should_i should_we have_i has_my has_anyone any anything
words-request = show give send tell move make set stop dont do_not remind let lets can could would i_want i_need id_like i_would im_in im_on im_going im_back be go switch change turn put keep my_priority my_goal my_focus ill i_will thats were_done im_done im_busy not_now explain
words-narration = had was were kept used usually often always sometimes yesterday because since told asked tried thought decided ended forgot didnt wasnt couldnt when_i agent branch
words-common = a an the i im me my you your we our it its this that these those is are was be do does did can could will would should have has what whats how hows when where who which why to of in on for about at with and or not no so any all now get go make see show want like need give let lets please
words-not = dont not never no wont without
words-first = 1 first 1st
words-second = 2 second 2nd
words-third = 3 third 3rd
words-after-point = one ones point observation item thing is isnt was wasnt are were and but i im ill its it that thats from about on not no nope nah yes yeah yep ok fair right wrong true false correct incorrect agree agreed disagree deliberate intentional spot makes doesnt didnt never seems sounds looks please pls though mean means based come happen happened totally definitely absolutely both too advice suggestion recommendation tip
words-due = due deadline until till by closes closing ends ending
words-called = called named
words-before-name = a an the new up my our us me for cohort course class group team period set with to is it
words-no-name = claude codex cursor copilot gemini github slack telegram english russian retrocoach windows linux mac january february march april june july august september october november december module week sprint
words-instead = of not from than
words-at = at
words-am = am
words-pm = pm
words-morning = morning mornings
words-noon = noon midday lunchtime
words-afternoon = afternoon afternoons
words-evening = evening evenings tonight
words-vague = more extra another couple of
words-monday = monday mondays mon
words-tuesday = tuesday tuesdays tue tues
words-wednesday = wednesday wednesdays wed weds
words-thursday = thursday thursdays thu thur thurs
words-friday = friday fridays fri
words-saturday = saturday saturdays
words-sunday = sunday sundays
words-zones = pst=America/Los_Angeles pdt=America/Los_Angeles pacific=America/Los_Angeles california=America/Los_Angeles francisco=America/Los_Angeles seattle=America/Los_Angeles est=America/New_York edt=America/New_York eastern=America/New_York nyc=America/New_York boston=America/New_York cet=Europe/Berlin cest=Europe/Berlin germany=Europe/Berlin uk=Europe/London msk=Europe/Moscow india=Asia/Kolkata bangalore=Asia/Kolkata japan=Asia/Tokyo
# In place of the English word after a command's name.
words-in-commands = revoke=revoke
# The same after `cohort` or `team`, and then as the last word.
words-in-group-commands = share=share
words-after-group-commands = yes=yes

# How words begin that name each criterion.
words-task-framing = framing prompt vague spec
words-result-verification = verif test check
words-trust-calibration = trust
words-context-management = context session token
words-work-decomposition = decompos split plan
words-owning-decisions = decision owning
words-changing-approach = approach loop retry retries
words-reversibility = reversib commit rollback backup

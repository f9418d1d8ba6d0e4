# The words by which a sentence is understood when there is no model. Those of all languages are used together.
#
# `keywords-NAME` lists an action's phrases, between commas or on lines of their own. A phrase matches if the
# sentence has each of its parts, in any order, and the phrase with the most words wins.
#   a|b     either word          a_b   these words in a row     stem*   any word that starts so
#   @group  any of its synonyms  -a    only without this word   !       counts as two words more
#   <mark>  the sentence has this: see handlers/sentences/by_keywords.py
#   = ...   the command's words; handlers/sentences/values.py fills in each <value>

keyword-groups =
    @see show see view look list display give get send pull check open bring read share want need gimme tell_me fetch print recap resend find where wheres
    @erase delete* remove* erase* wipe* purge* destroy* nuke clear drop scrap rid trash discard withdraw take_back undo del kill yeet unupload get_rid take_out take_down toss
    @retro retro* review reviews session checkin check_in debrief reflection weekly debrief* recap_session
    @logs log logs transcript* session sessions file files upload* jsonl conversations chats zip attachment* json
    @data data info information stuff records everything
    @laptop laptop* computer* machine* device* macbook* mac pc desktop* workstation* thinkpad* imac dell lenovo notebook* linux_box work_box
    @start start begin run do lets launch kick go ready make open want like have time shall can_we could_we fire
    @create create make set_up setup start new add open spin register build form establish
    @ping ping* messag* remind* writ* bother* bug* nag* notif* text* spam* contact* send* dm* pester* pings nudg* poke* alert* hassl* disturb*
    @stop stop dont no_more quit enough disable turn_off switch_off cease never
    @reads see sees seen seeing read reads reading view* access* visible visibility look looks know knows shared share shown gets told find_out watch* looking snoop* check sees_what notified informed
    @others manager* boss lead leads admin* hr colleague* coworker* teammate* team employer company anyone anybody someone somebody others classmate* students student people everyone who supervisor* director* cto ceo management leadership security_team it_department any_one peers
    @teacher instructor* teacher* prof professor* mentor* reviewer* tutor* lecturer* ta coordinator* grader* staff
    @model llm* model* ai anthropic openai gpt cloud provider* third_part* external* train*
    @agent claude codex cursor copilot gemini aider windsurf cline opencode amp chatgpt kiro roo jetbrains vscode zed agents tools ide ides editors
    @score score* grade* mark marks points result* rating* gpa feedback
    @cohort cohort* course class group bootcamp classes program programme semester workshop batch
    @team team* squad* department org crew
    @people people folks members users engineers devs developers colleagues teammates everyone others guys hires coworker* colleague teammate someone
    @submit submi* hand_in handed_in turn_in turned_in handing_in turn_it_in hand_it_in turn_these_in hand_these_in turn_this_in hand_this_in resubmi* re_submit hand_my turn_my handing hand_them_in hand_over send_in sent_in
    @deadline deadline* due cutoff
    @period period* module* week assignment* homework* sprint* round hw lab unit unit* project task
    @move move change switch reschedul* shift make set put prefer instead better rather every schedule works can could do moved push bump
    @later later tomorrow tonight hour* minutes min mins bit while 1h 2h 3h 4h 1d 2d 3d days afternoon evening lunch <weekday> monday next_week moment sec second standup meeting eod
    @leave leave leaving quit exit unenrol* drop_out dropped dropping take_me_out take_me_off remove_me get_out out_of withdraw_from unsubscribe unregister withdraw* opt_out no_longer_in not_in switched_teams sign_me_out sign_me_off
    @invite invit* link code add onboard* join enrol*
    @right right correct fair true agree* yes yeah yep yup spot_on accurate valid guilty exactly makes_sense good_catch checks_out fine ok spot on_point on_the_money nailed bang_on fair_enough legit confirm* admit* me_alright thats_me hits checks 100 indeed good cant_argue no_argument got_me you_got_me
    @wrong wrong nope no incorrect false untrue disagree* not_true not_right isnt_right isnt_true not_correct not_fair unfair inaccurate not_accurate off mistake* nonsense bs nah didnt_happen never_happened dont_agree not_what bogus rubbish misread* misunderst* inaccura* not_really not_me not_mine not_my doesnt_apply not_the_case not_how way_off reject* not_quite isnt_accurate isnt_fair not_valid invalid
    @tone tone style voice be more less too bit little talk speak go
    @next this_week* next_week* this_one next_one this_friday next_friday this_time one_week a_week today todays the_next this_week this_round this_fridays one_time just_once
    @advice advice recommendation* suggestion* tip tips advise* recommend* suggest* action_item* todo* to_dos homework_for_me commit_to committed agreed_to promis* suggests
    @mine my mine me i im
    @work work homework assignment hw submission lab

## A retro

keywords-retro = @start @retro -@others, another|new retro*, retro* now|please|pls|today, my_own retro* !
    review|analy* my|the @logs|week|work, go_over|go_through|look_at week|@logs, coach me, lets_go|lets_start|lets_begin
    retro* last|past days = <number>
    @retro <short>|lets|ready|time|please|quick|early|now -@others -@next -@erase -<weekday> -@stop, what did i do wrong|badly|well week, look_at|go_through|check|read what_i sent|uploaded, ready when_you_are|to_start|to_go|to_talk, give_me feedback week|@logs|work !, how_can_i_start|start|begin <short>
    hit_me|bring_it|kick_it_off|kick_off|fire_away|go_ahead|get_started_with @retro|analy*|<short>, now|today instead_of|without|dont_want waiting|wait !, analy*|review them|it|these|those now|go|please|uploaded|can_you, give|want|need|send this_weeks|my retro
    get|have|do one|it today|now|early can|could|lets -@next, look_back|reflect|ready_for_my week|feedback !
    up_for|time_for|fancy @retro !
    roast|dissect|assess|critique my week|days|work|sessions ! !
keywords-week = my|this|last|the week how|hows|@see|summar*|overview|recap|breakdown|stats, weekly summary|stats|overview|recap|numbers
    what did_i|have_i work*|do|done|spend|spent, where time go|went, how_much|how_many time|tokens|prompts|sessions i|my -left, my stats|numbers|usage
    week how|hows|@see|summar*|overview|recap|breakdown|stats|numbers|like -@next -last_weeks -@team -@cohort, how was|did|went|go|productive|busy this_week|last_week !, what|where|which time|hours spend|spent|go|went|took|ate, how_many|how_much tokens|prompts|sessions|hours -@cohort, been_working|been_up_to|been_doing, stats|statistics <short>, this_weeks|week numbers|stats|summary|recap|overview|breakdown !
    what|which ate|took|consumed|eat|takes time|week|hours !, breakdown|overview|recap|rundown|summary days|week|time|work|project*, project|projects time|most
    what did_i do|get week !
    picture|chart|graph|overview|breakdown week !
keywords-history = past|previous|earlier|old|older|prior|last|ago retro*|notes|reviews -his -her -their !, all|list retros, history, last_time what, last_weeks notes|retro* !
    last_time|last_week|last_friday|previously|last_month|weeks_ago notes|said|say|tell|told|talk*|discuss*|decide*|conclu*|agree* !, where|find|resend|lost|again|send|pull_up my|the notes !, how_many retro* !
    takeaways|conclusions|outcome|summary last|previous session|time|retro* ! !
    writeup|write_up|summary|takeaways|notes ago|last|previous|earlier|old|lost|again|resend|wrote !
keywords-report = report -@team -@cohort, personal|my report !, pdf|html
    page|document|something manager|review|share|print my progress !
keywords-trajectory = getting|got|gotten|get|doing better|worse, improving|improved|progress*|trend*|trajectory, how_am_i_doing
    @score over_time|chang*|history|months|compar*
    am_i|have_i|did_i better|worse|improv* !, compar* last|previous|earlier|ago month|week|weeks|months -@others !, over_time|over_the_last|since_i_started|growth
    @score up|down|better|worse|rising|improv*|dropp* going|getting|gone|are !, how changed|change have|did i
keywords-notes = notes, write|sum|wrap it_up|up|this_up, summary|summari*|recap|takeaways -week -@team -last -article -text -doc*
    thats_all|thats_it -because -about -due, were_done|we_are_done|im_done|all_done|done_for|finish_up|thats_enough|call_it, finish|end|close retro*|here
    wrap*|finali* -@team -@cohort, lets|can|we|im|ok|time finish|end|close|stop_here|conclude|done -@submit -tomorrow -later, enough|done for_today|for_now|here !, write|save|make|generate|create notes|summary|writeup|write_up !, nothing_else|nothing_more|no_more_questions|nothing_to_add|that_is_all|that_is_it|thatll_do, done|finished <short>
    takeaways|wrap_up|wrap_it|sum_up|sum_it|summari*|write_it_up|we_re_done|were_done|im_done|all_i_have -@cohort -@team -ago -lost
keywords-scores = my|me|i @score -<point>, scores|grades|marks <question>|<short>, @score out|ready|yet|back|available, how_did_i_do, my review ready|yet|back|where
keywords-advice = @advice, what should|could|can i do|done|change|try|improve, how improve|avoid|fix|better i, do_differently|done_differently|done_instead
    ill|i_will|will|lets try|do_that|give_it !, sounds_good|good_idea|ill_take, accept* -<point>
    what supposed_to|meant_to work_on|try|practice|improve|focus !, what would_you|should_i|could_i done|do|say|change, what do_you suggest|recommend|advise !
    what should practic*|work*|focus* i, what do_i_do about !
    stick|stuck|follow*|appl*|keep|kept promis*|@advice|said_id|chose ! !, work_on|supposed_to|should_be_doing told|tell|still|havent|me you|still !
keywords-more = what_else|anything_else|something_else <question>|<short>, more|other observations|findings|points|things, next point|one|observation
    what_else see|saw|notice*|find|found|got|have|spot* ! !, any|anything|got|see|find|found more|other|else -@others, is_that_all|is_that_it|that_all|that_it <question> !, next|more|go_on|continue|keep_going <short> -draft*
    another|third|keep_em_coming|keep_them_coming|keep_going|hit_me|only_two|what_else -@laptop -@logs -@retro -@team -@cohort -day -time
    less_obvious|something_new|anything_else|dig_deeper !
keywords-show = <point> show|evidence|proof|quote*|example*|where|source|when|based|mean|explain|detail*|elaborate|why|more|understand = <point>
    evidence|proof|quote|quotes|prove = <point>, where did you|i get|see|find|do|say = <point>, show_me where = <point>, what based_on, what_do_you_mean
    <point> what|how|which|huh|confus*|clarify|unclear|get|see|receipts|context|expand|says|saying|remember|recall <question>|dont|me|please|pls = <point>, receipts|clarify|elaborate|back_that_up = <point>, when_did_i|where_did_i|which_session|where_was|when_was_that|how_do_you_know|says_who|what_makes_you = <point>, show_me|example <short> = <point>, dont understand|get|follow|remember mean|that|this|it = <point>
    <point> basis|based|about|backs|supports what|whats = <point>
keywords-right = <point> @right = <point><reason>, all_true|all_correct|all_fair|all_three ! = <all>, fair_point|youre_right|you_are_right|thats_right|thats_fair|thats_true|good_catch <short>
    both|all|every* @right -<point> -not -dont -neither -@wrong = <all>, fair|true|guilty|correct|spot_on <short>
keywords-wrong = <point> @wrong = <point><reason>, <point> not @right ! = <point><reason>, thats_wrong|thats_not_true|thats_not_right|youre_wrong|never_happened <short>
    both|all wrong|incorrect|false|off|nonsense ! = <all>, neither @right ! = <all>, <point> dont|do_not|cant|isnt|wasnt @right ! = <point><reason>, disagree|wrong|incorrect|not_true <short>
keywords-deliberate = <point> on_purpose|deliberate*|intentional*|by_design|meant_to|intended|conscious*|my_choice|knowingly ! = <point><reason>
    <point> purposely|chose|choose|choice|planned|how_i_work|how_we_work|by_choice|expected|required|supposed_to|told_to|policy|meant_it ! = <point><reason>, on_purpose|deliberate|deliberately|intentional|intentionally that|it|this <short>|thats|was|did
    <point> how_i|way_i|how_we|way_we like|work|prefer|do|want ! = <point><reason>
    <point> feature_not|by_design|always_work|our_way|our_policy|how_we_work|conscious*|trade_off|tradeoff ! = <point><reason>
keywords-accept = <point> accept|take|try|adopt|commit -not -dont -wont ! = <point>
    <point> @advice|habit|step ok|yes|good|do|like|go|works|in|sure|accept|take|try|keep -not -dont -wont -no ! ! = <point>, <point> ill_do|will_do|go_with|sign_me_up|ill_go ! = <point>
keywords-decline = <point> decline|reject|pass|wont|not_for_me ! = <point>, <point> @advice no|not|dont|skip ! = <point>
    <point> not_doing|not_going|no_thanks|drop|skip ! = <point>
keywords-priority = focus|focusing|concentrate i|my|lets|me|want = <text>, priority|priorities|goal my|is|set|next|make = <text>
    want|like|need to_work_on|to_get_better|to_improve|to_learn ! = <text>, matters_most|most_important|main_thing = <text>
    focus|focusing|concentrate|prioritize|prioritise this_week|next_week|on|is ! = <text>, goal|aim|objective|target this_week|next_week|week|my ! = <text>, top|main|my|week priority ! = <text>, keep_an_eye|hold_me_to|help_me_with|watch_for|pay_attention = <text>
    goal|goals|focus|priorit*|main_thing|all_about|top_of_my_list this_week|week|friday|days|sprint|top|main ! ! = <text>
keywords-dispute = disput*|appeal*|contest|challenge|regrade = <disputed> <text>, disagree*|unfair|too_low|wrong @score ! = <disputed> <text>
    not_fair|unfair|dont_agree|disagree*|deserve*|mistake|too_harsh|reconsider|recheck|re_check @score|point|criteri*|review|got|lost ! = <disputed> <text>, lost|docked|marked_down|took_off point|points|marks but ! = <disputed> <text>
    human|person|@teacher recheck|re_check|double_check|look_again|second_look|regrade ! ! ! = <disputed> <text>, dont_think|not|isnt fair got|gave|@score ! ! ! = <disputed> <text>

## The schedule

keywords-schedule = <weekday>|<time> @move|@retro -good_morning -up_for -@deadline -remind -until -till -@submit -today = <weekday> <time> <zone>, <weekday> <time> -@deadline = <weekday> <time> <zone>
    put|change|switch|go back_to <weekday> ! ! ! = <weekday> <time>
    <weekday> <short> -happy -its -see_you -thanks = <weekday> <time>, mondays|tuesdays|wednesdays|thursdays|fridays|saturdays|sundays = <weekday> <time> <zone>
    <zone> im|i_am|live|based|moved|time|timezone|zone|clock|now|tz = <weekday> <time> <zone>, timezone|time_zone|tz = <zone>
    change|move|different|another|pick|set day|time|schedule, reschedul*, when|what_time|what_day next|my|our|is retro* !, my schedule
    <weekday> bad|hectic|busy|work|works|suit*|better|instead|easier|worst|terrible -@submit -@deadline -today -now = <weekday> <time> <zone>, @move|do @retro|weekly|reminder*|ping* <weekday>|<time> ! = <weekday> <time> <zone>, <zone> moved|relocat*|living|live|based|timezone|time_zone|switch|set|use|fix|wrong ! = <weekday> <time> <zone>, earlier|later in_the_day|in_the_week !, middle_of_the_night|wrong_time|weird_hours|3am, when do|will|does you|it @ping !, move|change @retro <question>|please|pls
keywords-snooze = snooze|postpone|delay|defer = <length>, remind|ping|ask|nudge|come_back|try me|again|back @later ! = <length>
    not_now|not_right_now|not_today|busy|in_a_meeting|on_a_call|no_time_now|brb = <length>, later|tomorrow <short>|do|lets|maybe|can|continue|finish|talk|this = <length>, push|put back|off it|this|retro* -@score -@deadline
    remind|ping|nudge|poke me <time>|<weekday>|@later ! ! = <length>, continue|finish|resume|pick|come_back|get_back|carry_on later|tomorrow|tonight|after|<weekday> this|it|up|lets|we|can|ill|you -every -instead -@deadline ! = <length>, gotta_go|gotta_run|got_to_go|have_to_go|have_to_run|need_to_go|need_to_run|bad_time|not_a_good_time|cant_talk|cant_now|cant_right_now|swamped|in_the_middle = <length>, give_me|in|need hour|hours|minutes|min|mins <short>|give_me|back = <length>
    do|talk later|tomorrow|tonight this|it|lets|we|can -every -@deadline ! = <length>
    gimme|give_me min|mins|minutes|hour ! = <length>
keywords-skip = skip* @next|@retro|week|friday|<short> !, no|not|cancel|pass|without @next -@deadline, no|cancel @retro @next !, sit_out|sit_this
    this_week|this_one|this_friday|next_week no_time|swamped|slammed|cant|wont|off|nothing|crazy|too_busy|pass|out|away|barely|didnt|sick -@deadline -focus -extension, see_you|catch_you|talk|try next_week !
    dont_bother|dont_ping|dont_message|dont_write|leave_it|forget_it @next ! !
    see_you|catch_you next_one|next_week|next_time barely|nothing|no|away|conference|didnt !, barely|didnt|havent|hardly touch*|use|used|code* week !
keywords-pause = pause*|unsubscribe|opt_out|suspend, @stop @ping -about -@next -the_reminder*, @stop @retro|weekly|reminders -about -@next, stop|disable|turn_off|switch_off bot|you|this|these -about, stop <short>, how stop|turn_off|disable|turn_you_off
    vacation|holiday*|on_leave|pto|ooo|sabbatical|parental|out_of_office -is -are, leave_me_alone|go_away|shut_up, take break, turn off, until_i|until_further|for_a_while @stop|hold|away|off
    @stop|no weekly|reminders|pings|messages|notifications|retros|messaging -about -@next !, on_hold|hiatus|mute_yourself|mute_you|be_quiet|go_quiet|go_silent|maternity|paternity|sick_leave|annual_leave, away|off|out|gone|travel* weeks|month|months|until|till -@deadline -deadline, dont want|need @retro|weekly|this anymore|any_more|now !, need|want break, freeze|disable|deactivate
    away|gone|off|ooo all|whole|entire|next|for|until ill|im|i_am|i_will month|summer|weeks|august|july|december|january|while
keywords-resume = resume|unpause|resubscribe|reactivate|reenable, im_back|i_am_back|back_from !, turn|switch back_on|on_again|it_on !, start|restart again|back @retro|@ping|weeklies|them|these ! !
    unskip|unsnooze, undo|cancel the_skip|the_snooze|that_skip|that_snooze ! ! !, do_want|still_want|dont_skip this_week|this_friday|this_one|next_week ! ! ! !
    back <short>|vacation|holiday|leave|work|office again|im|am|from, turn|switch|put back on !, continue|start|restart|enable|ready retros|weekly|reminders|pings again|back|on !, you_can @ping again|now !, restart|wake_up
    back|over|returned|ended leave|vacation|holiday|break|pto|sabbatical pick|again|start|resume|im|back ! !, miss nag*|you|retros|reminders !, pick back_up !
    check_ins|checkins|retros|reminders again like|want !

## Preferences

keywords-directness = blunt*|harsher|tougher|brutal*|meaner|sugarcoat*|sugar_coat*|roast|hold_back = blunt, too soft|nice|polite|gentle ! = blunt, more direct|honest|critical|strict ! = blunt
    gentle*|softer|nicer|kinder|friendlier|go_easy|ease_up|tone_it_down = gentle, too|less|so|bit harsh|blunt|rude|mean|direct|critical|negative|aggressive ! = gentle, be nice|kind|polite|soft = gentle
    be direct = direct, tone|directness
    straight|no_fluff|no_filter|harder|ruthless|merciless|savage|tough|harsh|honest be|give_it|me|more|go -too -less -so -bit = blunt, stop|dont|less|quit nice|polite|soft|coddl*|flatter*|sugar* ! = blunt, stop|dont|less|not harsh|rude|mean|blunt|judg*|condescend*|preachy ! = gentle, tone down|soft*|harsh|rude ! = gentle, encouraging|supportive|lighten_up|easy_on|chill = gentle
    pleasantries|niceties|politeness|fluff|flattery|just_tell_me|to_the_point|dont_be_shy = blunt
keywords-language = russian|ru speak|talk|switch|in|use|language|answer|reply|write = ru, english|en speak|talk|switch|in|use|language|answer|reply|write = en, language*, speak|switch|reply|answer spanish|german|french|chinese|portuguese
    english please|pls|prefer|better|back|only|<short> = en, russian please|pls|prefer|better|only|<short> = ru, in spanish|german|french|chinese|portuguese|ukrainian|polish|italian|japanese
    russian -english -not = ru
keywords-mute = mute = <criterion>, @stop bring*|mention*|rais*|flag*|comment*|point*|telling|talking|harping|about -@others ! = <criterion>, dont_care|tired_of|sick_of about|hearing = <criterion>, @stop show* kind|type|sort|again ! = <criterion>
    stop|quit|enough|no_more|dont nag*|lectur*|bug*|remind*|pester*|going_on|hear about -@others ! ! = <criterion>, ignore|drop|leave_out|skip criteri*|topic|from_now ! = <criterion>
keywords-unmute = unmute ! = <criterion>, bring_back|mention_again|raise_again = <criterion>
    can|start bring*|mention*|rais*|flag* again ! ! = <criterion>

## Logs and laptops

keywords-logs = where @logs -go -stored -sent, find|locate|location|folder|directory|path @logs, how send|upload|give|share|get|export|attach|add|feed @logs !, how upload, what|which @logs send|upload|need|format*
    how do_mine|get_mine|try_mine|my_own_logs|my_own_retro ! !
    upload|send|add another|more|zip|several|multiple <question>, too big|large
    @logs mac|windows|linux|wsl|ubuntu where|find|located !, how|where give|send|get|drop|put|upload you|them|it|files -@teacher, what|which send|upload|give|drop do_i|should_i|need|to, cant|cannot|couldnt find|upload|attach @logs|them|it !, paste|zip|jsonl|format <question>, where|how claude|codex|cursor|copilot keep*|store*|save*|export*|put* !, what do_you_need|you_need
    folder|directory|dir|path which|what|where !, drag|drop|attach|paste here|chat|them <question>, where @logs|they|those|them live|lives|are|saved|located|find
    install*|download need|have_to|gotta|must|required|necessary do_i|would_i|will_i -installed ! !
keywords-pair = install*|instal|pair|pairing|cli, connect|link|hook|set_up|setup|add|sync*|register @laptop -which -connected, automatic*|auto @logs|send*|sync*|push*|upload*, command_not_found, how set_up|setup|set_it_up|set_this_up -@team -@cohort, local agent
    by_hand|manual*|every_week|each_week|every_time|myself upload*|send*|drag*|attach* !, automat*|autosync|auto_sync|by_itself|on_its_own|background, new|second|another|other|work @laptop got|have|add|connect|too !, pairing|pair code|link|expired !, hook_up|set_me_up|set_it_up|get_set_up
    install*|instal|installation !
    uploader|installer|install_command !
keywords-devices = @laptop which|what|list|connected|paired|linked|my_devices|show, @laptop @erase|revoke|unpair|disconnect|unlink|lost|stolen|sold|old|deauth* !, devices, unpair|revoke, uninstall*
    disconnect|unlink|deregister -github -gh -@team -@cohort, @laptop returned|gave_back|wiped|no_longer|dont_use|dont_have|replaced|broke* !, @laptop stop send*|sync*|upload*|push* !
keywords-agents = @agent support*|work|works|compatible|handle|use|using|too|also|only|ok|about|read -@logs|where, @agent @logs support*|work|read|take|accept|handle !, which|what agents|tools|assistants|ides|formats !, supported
    @agent count|ok|fine|supported|instead|on|user|compatible|about <question>
    @agent problem|shop|ok|okay|fine|compatible|handle <question>|is_that !

## What is held

keywords-status = status, what hold|store*|have|keep|got|saved on_me|about_me|of_mine|for_me|my_data -remember, did|have you get|receive*|got @logs|it, who has_seen|saw|viewed|looked|opened !, am_i paused|subscribed|set_up, how_much spent|spend
    @laptop sending|syncing|synced|sync|working|pushing|uploading|pushed|sent|still is|did|has|does|when|why|isnt|not|hasnt -how -which ! !, last sync*|upload|push when|was !, @logs arrive*|go_through|went_through|come_through|came_through|receive*|make_it|work did|have|has -@submit !, is_it|everything|all working|set|on|running|ok <question>, what data|info* have|hold|store|keep you !, has|did anyone|anybody|someone seen|see|read|look*|open*|view* !
    receive*|got|get|heard|arriv* anything|something|any @laptop|me|yet|lately !
keywords-memory = remember*|memory|memories, what know|learned|learnt about_me !, forget what_i_said|that_i|about|thing !, what my priority|priorities|goal* !
    what know|remember|learned|noted me !, forget|unlearn|drop what_i|that_i|said|told|fact|rule !, what @mine focus|priority|goal was|is|did|again ! !
    what saved|noted|learned|stored|know preferences|habits|me|settings !
keywords-export = export* -how|@logs, export my @data|notes|retro* !, copy|download|dump|backup|archive|takeout @data|notes|all !, send|give all|everything my|you @data, gdpr
    send|give|get|want|download|show everything|all have|hold|store*|know|got|keep|data me|my -@erase ! !, export|download|takeout my|everything|all -@logs, data_request|subject_access|dsar|take_my_data
    dump|copy|archive|zip|backup all|my notes|@data|retros ! !
    take|keep|bring my notes|@data with_me|leave !
    copy|backup|archive|download|take my history|data|notes|everything|stuff keep|file|with_me|copy|jobs|leaving ! !
keywords-remove = @erase @logs|project|repo -all|everything, wrong @logs|project|repo, @logs|sent by_mistake|accident*, @erase last|latest|that @logs !, @erase what_i sent|uploaded, unsend
    @erase|forget sent|uploaded|upload|file|files|log|logs|session|zip just|last|that|this|latest|yesterday*|earlier|accident*|wrong -everything -all !, shouldnt_have|didnt_mean_to|accidentally|oops sent|send|upload*|dropped|shared, @erase|forget|exclude project|repo|client* !
    upload*|file|log|logs|session shouldnt_be|should_not_be|personal|private_project|doesnt_belong ! !, @erase|forget <weekday>|mondays|tuesdays|wednesdays|thursdays|fridays upload*|log|logs|file ! ! !
keywords-forget = @erase|forget everything|all_my|all_of_my|my_data|account|all_data|about_me|all_you|it_all !, forget_me|delete_me|erase_me, be_forgotten, start_over|from_scratch|clean_slate -told -asked -had -agent
    @erase my data|history|profile|account|info*|stuff !, @erase all|every* @data|@logs|notes|history|have|know|store* !, close|deactivate|cancel|nuke account !, @erase me from system|database|records|bot|your !, no_trace|never_existed|right_to_erasure
    account|data|everything gone|deleted|removed|erased|wiped want|need !
    @erase me -from -off -out ! !

## Lessons

keywords-lessons = lesson*, claude_md|agents_md|cursorrules|instruction_file*|conventions !, rules|guidelines|instructions repo*|add|project|agent|suggest*|write, same|repeat*|recurring|keeps mistake*|error*
    what add|put|write|go repo|rules|docs|readme|config agent|claude|cursor|codex|should, agent|claude|codex|cursor keeps|again|repeat*|always stop|prevent|how !, hook|hooks|skill|skills suggest*|add|make|propose|any, keep repeating|telling|explaining|saying agent|claude|same|myself
keywords-pr = <pr> ! = <pr>, pr|prs|pull_request*|merge_request* @retro|look|check|analy*|my|this|go_over !
    pr|prs|pull_request*|merge_request*|mr went|go|review*|learn|wrong|feedback|comments|merged|about|why|long|do !, pr|pull_request
keywords-github = github|gh -<pr>
keywords-github-unlink = github unlink|disconnect|@erase|revoke|detach !

## Cohorts

keywords-submit = @submit -<question>, @submit please|pls|can_you|how|these|this|it|want -did -when -have -was, send|pass|give these|this|it|them|logs @teacher|grading|review -tell -message, count|use these|this|it for @period, this_is|these_are|heres my homework|assignment
    here|heres|attached|this_is|finished|done|ready @work|@period -@deadline -<question>, how|where @submit|send|upload @work|do_i|to|can_i !, @submit|send|upload @work -did -has -was -when -@deadline, send it|them|this|these in|off|@teacher -tell -message
    finished|done|completed @work|@period ! !
    turning|handing|turn|hand in what|this|these|it|upload*|log -<question> !, use|count|take log|logs|upload|file|this|it as final|submission|homework|project|assignment ! !
keywords-private = keep|make|leave|stay private|to_myself|for_me|personal !, just_for_me|only_for_me|for_myself !, dont|not @submit|send|share|count this|it|these|that !, private -<question>
    not|isnt|arent for @period|@work|grading|@cohort|@teacher this|these|its|thats !, dont want|let @teacher see this|these|it !, just|only practice|practicing|personal|my_own|side_project
keywords-deadline = @deadline -extend* -extension -set_the -move, what|when|whats|whens @deadline !, when|until|by @submit <question>, how_long|how_much_time|how_many_days left|have !, time left, am_i late, too_late
    did|have|has|was|is my|i|it @submit|go_through|went_through|count* <question> !, submission status|received|ok
    resubmi*|re_submit|submit_again|another_version|replace|swap|update|redo|add_more @work|can|possible|@submit|how|again ! !, resubmi* !, @work|it|mine through|thru|arrive*|received|receive|count|counted|accepted|get|got did|has|was|is|have -@score -grade !, when @work|@period close*|end*|need !, miss*|late|after|past @deadline what|if|happens|can|still !, can_i still|late @submit|send !, what|anything @work|owe left|next|open|pending|outstanding
    @work in|submitted|there is_my|are_my|did_my !
    forgot|missed|another|one_more file|log|session add|send|upload
    what_is_the|whats_the|show_me_the|show_the|read_the|see_the|where_is_the|wheres_the assignment|homework -@score -@submit -@deadline !
    receiv*|arriv*|get|got|go_through|went_through my|mine coursework|@work|it confirm*|did|was|you ! !, @deadline what|when|whats did_i|i_gave|i_set ! ! !, change|move|push|extend @deadline everyone !
keywords-instructor = tell|message|write|ask|let|contact|email|notify|inform|forward|reach|talk|question|pass_on @teacher ! = <text>
    extension|extra_time|more_time|more_days|extra_day*|another_day|few_days|extend|be_late|day_late|days_late = <text>
    @teacher know|told let|should ! = <text>, message|note|question for|to @teacher ! = <text>, more|extra|another|couple|few day|days|time|week need|have|get|give|can|could|please ! = <text>, wont|cant|not make|finish|manage|ready|done @deadline|in_time|on_time|by ! ! = <text>, push|move|postpone|delay @deadline my|can|could ! ! = <text>, sick|ill|hospital|emergency = <text>, human|real_person talk|speak|need = <text>, disput*|appeal*|regrade|unfair|not_fair|deserve* = <text>, disagree*|wrong|too_low|dont_agree|mistake @score ! = <text>
    unfair|not_fair|too_low|deserve* @score ! ! = <text>
    can|could|may i|have|get until|till ! ! = <text>, disput*|appeal*|contest|challenge|regrade @score ! ! = <text>
    ask|tell|message ms|mr|mrs|dr|miss|prof ! = <text>
    dont_think|not|isnt fair got|gave|@score ! ! = <text>, human|person recheck|re_check|double_check|regrade ! ! = <text>
keywords-cohort-new = @create @cohort -@period -invit* = <name>, @create @cohort called|named ! = <name>
    @create|another|second cohort|class|course|group for|my|new -@period -@deadline -report -summary -invit* -code -link -student = <name>
    need|want a_cohort|new_cohort ! = <name>
    start*|launch*|open* new course|class|cohort|group ! ! = <name>
keywords-cohort-leave = @leave @cohort !, take_me_out|unenrol*|drop_out
    dropping|quitting|leaving|left|quit|dropped @cohort im|i|ive !, remove|take|unsubscribe|unenrol*|sign|drop me @cohort ! !
    wrong @cohort joined|out|in ! !, no_longer|dont wish|want take_part|participate|be_in|continue @cohort ! !
keywords-cohort-invite = @invite student*|@cohort|them, invit*, join* link|code, how students join|sign_up|get_in|get_access !
    code|link what|whats|again|give|send|need|lost|where|share ! !, add|enrol*|get|bring students how|new|my|more|in -@score -report -list !, new student joined|late|add
    students|they sign_up|join|enrol*|register|get_in|start send|what|how|so|can !
    how learners|participants|students|attendees|they get_in|join|sign_up|enrol* !
keywords-cohort-period = @create|next @period -next_week -@cohort -draft* -report -summary = <module> <date>, @deadline <date> -<person> -what -when -whens -whats -who ! ! = <module> <date>, set|move|change|push|shift|make|extend|postpone|update @deadline -<person> ! ! = <module> <date>, give|extend|extension everyone|everybody|all|class|whole days|week|time|until|till|<date> ! ! = <module> <date>
    push|move|shift everyone|everybody|whole|class|all <date> ! ! ! = <module> <date>
    work|homework|it should_be_in|be_in|due by <date>|<weekday> ! ! = <module> <date>
keywords-cohort-missing = who|whos|which|how_many|anyone|everyone|everybody @submit|missing|late|sent|behind|outstanding|uploaded|handed|turned !, missing|stragglers|roster, submissions, how_many|list|who students|joined|enrolled
    @submit|submissions in|far|yet|status|count|many|still !, has|did <person> @submit|sent|send|upload* ! !, who hasnt|didnt|not|still|owes|left|done -best -worst !, is_everyone|are_all in|done
    how_many are_in|so_far|came_in|have_come !
keywords-cohort-remind = remind|nudge|ping|chase|poke|reminder students|them|everyone|those|missing|stragglers|who|class|late|rest|send ! !
    remind*|nudge|chase|ping|poke @submit|hasnt|havent|didnt|not|@deadline|@period|@people -me ! ! !
keywords-cohort-review = close|end|finish @period|submissions, start|run|generate|make|begin reviews|grading|drafts|reviewing, review|grade now|early|everyone|them
keywords-cohort-queue = draft*|queue, what|anything waiting|pending|to_review|to_approve|to_check, disput*|appeal*|complain*, @see|change|edit|adjust|override <person> @score|review|work = <person>, @see reviews, messages|questions students|from
    review|check|read|go_through|look|see|open|start|show feedback|submissions|reviews|work|grading -publish* -plagiar* !, contest*|object*|disagree*|challeng*|unhappy|pushback|pushed_back @score|students|anyone|any ! !, approve|sign_off|ok|looks_good|reject|hold <person>|feedback|it|this|one|review|her|his -all -everything -everyone ! ! = <person>, raise|lower|bump|change|fix|edit|set @score|comment|feedback <person>|his|her|their ! ! = <person>, <person> @score|feedback|review|submission|work -private -retro* -told ! = <person>, lets|time|start|to grade|grading|mark|marking, any|new messages|questions|requests !
    wrote|written|drafted|prepared for <person> ! ! = <person>, pushed_back|push_back|pushback|complain*|disput* anyone|anybody|any|students ! !, draft|drafts !
    draft|drafts|feedback|review for change|reword|edit|rewrite|soften|fix|harsh ! ! ! = <person>
keywords-cohort-all = approve|accept all|everything|them|everyone|rest !
    approve|sign_off all|everything|everyone|every|rest|remaining|lot|bulk ! !
    lgtm|ok|okay|happy|fine|good all|every drafts|reviews ! !
keywords-cohort-publish = publish*|release -before -until -after, post|send_out|share|announce results|totals|summary|@score
    release|send|push|share|post|give|return|hand_back @score|reviews everyone|students|class|out|all|them|channel ! !, make @score|reviews visible|live|public|available !, go_live
    students|they|everyone can|may|should|let see @score|reviews now|let|ready ! !
    out feedback|@score|reviews send|give|push|hand ! !
    release|publish|post|reveal @score !, let students|them|class|everyone see ! !
keywords-cohort-report = report|summary|overview|stats|average*|totals|doing|did @cohort|students|overall !, csv|spreadsheet|gradebook|excel, export|download @score !, common|most mistakes|problems|struggl*
    how @cohort|students|they|everyone doing|do|did|going|perform* !, @cohort|students struggl*|weak*|trouble|gaps|wrong what|where !, average|median|distribution|mean @score !, all|class|everyone* @score list|table|show|see|export, what teach|cover|focus|revisit next|lecture|class !
    criteri*|topic*|areas|skills weak*|worst|lowest|struggl*|best ! !
keywords-cohort-remove = @erase|kick|expel <person>|student -@logs = <person>
    remove|drop|kick|take|unenrol*|delete <person> ! = <person>, <person> dropped|left|quit|transferred|withdrew remove|take|delete ! ! = <person>
keywords-cohort-close = @erase|close|archive|shut|end @cohort -from
    @cohort over|finished|ended|done @erase|close|archive|shut !
keywords-cohort-extend = extend*|extension*|more_time|extra_time|extra_day*|more_days|another_day|another_week ! = <person> <due>, give|let|allow|grant|accept <person> until|till|days|day|late|week|time|<date> ! ! = <person> <due>, <person> @deadline|extend*|extension ! ! = <person> <due>, reopen <person> ! = <person> <due>
    <person> extra|more|another day|days|week|time ! ! = <person> <due>
    his|her @deadline move|push|extend|change|shift ! ! ! = <person> <due>, <person> @submit can|may|let <date> ! ! = <person> <due>
    more|extra|another hours|days|week|time <mention>|<person> ! = <person> <due>

## Teams and roll-out

keywords-team = how_many|size|headcount|head_count|who @team !, headcount|head_count
    how_many @team joined|people|members|signed|in ! !, who @team joined|in|on|members !
    how_many my folks|people|team|reports|devs joined|in|signed ! ! !
keywords-team-new = @create @team -@invite -report = <name>, @create @team called|named ! = <name>
    @create|another @team for|my|new|called -@invite -report -summary -stats -numbers -overview -see -know -how_is = <name>
    need|want a_team|new_team ! = <name>
    like|get a_team for ! = <name>
    lead|manage|run our_own|us|own group|team|set_up|setup ! !
keywords-team-invite = @invite @team -@create ! ! = <mentions>, @invite @people -bot ! = <mentions>, invit* = <mentions>, join* link|code
keywords-team-report = @team doing|report|totals|summary|stats|numbers|overview|results|trend*|progress*|averag*|@score|improv*|struggl*|problems|metrics|dashboard|weak*|going|better !, totals|aggregate*, how_are_we|we_doing
    how @team|we|everyone|engineers|devs doing|going|getting_on|performing !, @team|our|we common|biggest|main|top mistakes|issues|problems|patterns|themes !, monthly|month|quarter|sprint report|summary|numbers|totals, is_it|this helping|working|worth @team|@people !
    patterns|themes|trends|doing|overall @team !
keywords-team-company = company|teams|org|organi* view|report|compar*|all|across|overview|totals !
keywords-team-leave = @leave @team !
keywords-invite = invit*|add|onboard|access <mention> -@team ! = <mentions>, invit* = <mentions>, add|onboard|access @people|friend|<person> = <mentions>, link everyone|people|share|many|company = many
    <mention> on_board|onboard|in|access|set_up|join -left -quit = <mentions>
keywords-announce = announc*|introduce_yourself|roll_out|rollout, post|tell|introduce|intro channel|everyone|company
    introduce|intro|post|announce|say_hi|tell|message|present channel|<channel>|everyone|company|general|all_hands ! !, let everyone|people|company know !
    <channel> say|hello|hi|post|share|write|introduce|tell|promote|mention, post|announce|say something|message|note people|everyone|team know|exist|about ! !
    <channel> know|let|about !
keywords-usage = how_many joined|using|use|active|signed|paired|users|connected|installed|onboarded|started|tried !, adoption|uptake, usage stats|numbers|count*, anyone|people using !
    how_many @people -@team -submit* !, who using|uses|joined|signed|active|paired|installed, engagement|signups|sign_ups|activity|usage, is|are anyone|anybody|people use|using|used|active ! !
    active users|people|members, people|anyone|they use|using you|it|this|bot <question> ! !
    anyone|anybody|people doing|done|having retros ! ! !

## Fixed answers

keywords-sample = sample|demo|example -<point>, what look|looks like, try|test|preview without|first|it_out|before, fake|dummy @data|@logs, @see sample|demo|example !
    see|show|try|look|test how|what works|like|get first|before|without !, try_it|test_drive|trial|preview|taste|dry_run, without upload*|sending|giving|sharing|logs|signing try|see|test|look !, dont_have|no @logs yet try|see|can|still !
    what id|would|will get|see show|i !
    practice|trial|dry|test run|drive first|see|try !
keywords-start = what you|this|bot|retrocoach do|does|for|is_this|are_you|about|deal <question> -week -did -suggest* -recommend* -me, who_are_you|what_are_you|what_is_this|whats_this, how this|it|you work|works, how|where start|begin|started|use, get_started|getting_started|first_time|im_new|new_here|walk_me_through -install*
    now_what|what_now|whats_next|what_next|next_step*, what_is|whats a_retro*, tell_me_about yourself|you
    what is|s this|retrocoach <question>, what_is_this|whats_this|what_is_retrocoach|who_is_this|what_do_you_do ! !, why|whats need|should|use|point|benefit|care|messaging|bother this|you|it -@score, explain|describe yourself|this|what_you|how, told|asked|said message|write|talk|try|use|dm you|this -@teacher, how long take|takes, what do_i_do|should_i_do first|now|here|next !, sign_me_up|want_to_try|want_to_start|id_like_to_try|get_going|set_me_up, are_you bot|human|ai|real|chatgpt !
    what supposed_to do !, whats deal|point|idea|story|purpose this|bot|you
keywords-help = help -me_write -needs -me_with, commands|options|menu|features|manual|docs, what can you|i do|ask|say|type -instead -differently -students !, im_lost|confused
    what else can you|i do|ask ! !, stuck|lost|no_idea|dont_know what|how do|use|type|say, capabilit*|instructions|cheat_sheet|faq
keywords-privacy = @others|@teacher @reads <question> !, privacy|confidential*|anonym*|spying|spy|surveillance|monitor*|tracking|snitch*, is|are|stay|stays private|safe|secure <question> !, what can|do|will i @reads as|about|of !, can|do|will i @reads raw|their|students|student|individual|prompts|conversations !
    used_against|performance_review*|get_fired|report_me|report_to !, who_can|who_else|who_has_access|who_sees !
    private|confidential|secret|between_us|anonymous is|are|this|stay*|will <question> !, @others|@teacher @reads will|can|does|do|would|could|dont_want|worried|going !, @others|@teacher get|gets|receive* my will|does|can|do !, go|goes|sent|send|report*|tell|share*|forward*|show* @others|@teacher do_you|will_you|does|will|are_you|is_this|is_it !, happens|do data|logs|answers my|students|their|with !, rate|evaluate|judge|track|watch* me|us|employees used|is_this|are_you|boss|manager|company !, what @teacher|@others|admins|leads @reads|get|gets !, trust you|this <question>, gdpr|soc2|soc_2|complian*|dpa <question>
    shar*|visible|sent|reported|accessible with|to|by @others|@teacher !, @others finding_out|find_out|knowing|seeing|reading dont|worried|afraid|scared ! !, can|will|do|could i see|read|access|view peoples|everyones|their|employees|engineers retro*|logs|answers|conversations ! !
    bossware|spyware|surveillance|spying|monitoring|tracking_me|snitch* !
keywords-model = @model send*|sent|go|goes|see*|use*|using|which|what|shared|read*|get*|@data|code !, where @data|@logs|code|prompts go|goes|sent|end_up|stored|hosted|kept !, secret*|password*|api_key*|keys|credentials|scrub*|redact*|pii|sensitive|encrypt*|security|nda|proprietary, code leave*|upload*|sent|store*|see|read <question>
    train*|training|fine_tun* @data|@logs|code|my|on !, where stored|hosted|kept|servers|server, which|what model|llm !, source_code|my_code|our_code|customer_data|client_data|company_code <question>, self_host*|on_prem*|leave_our|leaves_our|leave_my|third_party
    run|host*|deploy* own_server*|on_prem*|self_host* ! !
keywords-retention = how_long keep|kept|store*|retain*|hold|held|stay*|save* !, retention|expire*, when @data|@logs deleted|erased|removed !, keep|store* forever !, do_you keep|store|save
    how_long @data|@logs|notes !, @data|@logs deleted|erased|kept|stored automatically|ever|after|forever|days|long !
    if deleted|delete|erase|quit|leave|left|pause|paused|stop keep|lose|go_too|gone|stay|happen*|lost <question>|would ! ! !, hypothetical* @erase !
keywords-cost = cost*|price*|pricing|bill|billing|billed|pay|paying|paid|expensive|budget|charge*|subscription|money|dollars !, is|its|for free, how_much is_this|is_it
    how_much spend|spent|spending|cost*|pay|we|us|money|burn* -time -tokens !, spend|spent|spending we|month|api|far|total|model|llm -time -week, free|pay|paid <question>, invoice|fee|fees|spend_cap|spending_cap
    who pays|paying|foots|covers !, cap|limit|reduce|lower|control spend*|cost*|budget !
    our|total|monthly spend
    finance|accounting|accounts|cfo|procurement ! !, burn*|spend* we tokens ! ! !
keywords-ranking = rank*|leaderboard*|top_performer*|underperform* !, who|whos|which worst|best|weakest|strongest|lowest|highest|slowest|most|least|struggl*|bad|slack*|lagging -project* -criteri* -day -repo -task* -topic* ! !
    <person> retro*|week|notes|logs|prompts|doing|sessions|stats|score*|grade*|results|numbers|data -draft* !, others|everyone_else|classmates|other_students|peers get|got|@score|doing|compar* !, compare me|people|engineers|devs|them, per_person|by_person|by_name|each_person|each_engineer|individual*|names
    @see|read|tell|what someone_elses|other_peoples|colleagues|teammates|coworkers|classmates|friends|his|her|their retro*|notes|logs|prompts|conversation*|answers|said|@score -draft* -students !, <person> say|said|tell|told|talk*|private|get|got what|show|read|see ! !, who isnt|not|hasnt|doesnt|never using|use|doing|joined|paired|retro* ! !, who should fire|promote|pip|let_go|coach|worry ! !, better|worse|compare* than|to|with others|rest|class|team|teammates|colleagues|classmates|average|everyone|peers|<person> ! !, best|worst|top|bottom|weakest|strongest engineer*|dev|devs|developer*|student*|performer* !, class_average|curve
    stack_up|measure_up|stand|percentile|ranked|position against|among|class|team|vs|i !
    who|whos skip*|ignor*|avoid*|needs_help|behind_on ! !, which reports|engineers|devs|people|members needs|need|skip* ! !, hows|how_is colleague|teammate|coworker|friend doing ! !, anyone|anybody get|got|score* 4|full|perfect|top|higher !
keywords-grading = how graded|scored|marked|assessed|evaluat*|calculated|grading|scoring|judge*|grade|score -did_i !, rubric|criteria, @score based|mean|means|scale|work|works !, give_me|raise|bump|change|increase full|higher|better|max*|top|perfect @score !, affect|count* @score
    count|counts|affect*|matter*|part_of|go_into grade|mark|@score|final !, graded|scored|marked is|are|will|am|being <question> !, what look|looking|judge|measure|evaluate|assess for|at|on you <question>, why low|only|zero|bad @score|got|get, get|earn better|higher|good|full @score how !
    bump|give|get me an_a|a_pass|full_marks ! !
keywords-teaching = teach|teaching|instructor|teacher|professor|lecturer|tutor i|im|as -my_instructor -my_teacher -my_professor -the_instructor -the_teacher -tell -ask -@reads -next !, my_students|my_class|my_course|our_students use|how|set_up|connect|start|want -@reads -data -doing -@invite -@submit -report !, how|steps|guide|workflow|walk_me_through run|work|works|use|set_up cohort*|course|class -doing !
    if publish|approve|close can_i|what_happens|will ! ! !, workshop|bootcamp|participants|learners|attendees running|run|assess|grade|can_you ! !
keywords-offboarding = remove|offboard*|deactivate|kick|revoke|delete|erase|ban|block <person>|user|employee|him|her|someone|leaver* -my -me -@logs !, left|leaves|leaving|quit|fired|resigned company|us|org|someone|employee|<person> -i -im !
    kick|remove|delete everyone|everybody|their ! ! !
keywords-rollout = roll*|rollout|deploy*|launch*|onboard*|introduc* company|org|everyone|workspace|team|teams|engineers|out how|want|steps|plan|way|need !, admin|administrator im|i_am|as -@reads !, installed|added|set_up workspace|slack|company|org|our just|now|next|what !, for my|our team|company|engineers use|evaluat*|consider*|try how|want|im|we
keywords-join = <code> ! ! = <code>, join|enrol*|enter|add_me|sign_me_up|sign_up @cohort|@team|code -how_many -who -students !, have|got|gave|given|use|put|enter|where code|invit* join*|@teacher|@cohort|invit*|lead -scrub*
    code|link|invite|invitation invalid|expired|doesnt_work|not_working|wont_work -pair* ! ! !
keywords-course = @cohort|@teacher|homework|student for|told|said|sent|bot|this|from|im|pass|required|mandatory|have_to -@reads -teach -teaching -my_students, @submit|@deadline|homework|assignment, have_to|must|mandatory|required|optional|refuse @cohort|pass|agree|use !
    @teacher told|said|asked|wants|sent me|us !
keywords-unrelated = write|generate|fix|debug|refactor|implement|translate|solve regex|script|function|code|test|tests|query|sql|poem|essay|email|bug|homework|program !, weather|joke|recipe|plagiar*|cheat*|capital_of|pizza|lunch_order|bitcoin !, canvas|moodle|jira|blackboard|lms|notion|confluence|calendar|classroom ! !, book|order meeting|room|flight|food
    write|do|finish|complete|solve|make|code assignment|homework|essay|task|lab|solution|answer* for_me|my|the -@submit -when -how -notes -@deadline -due -message -did -i ! !, fix|debug|refactor|deploy|merge|rebase|implement|build my|this|the bug|test|tests|code|build|ci|pipeline|app|repo|branch|function|error|feature|pr can_you|could_you|please|pls|help|for_me !, google|gmail|outlook|email|sheets|trello|linear|asana|teams_app|discord|whatsapp|zoom|gitlab|bitbucket|salesforce|okta|sso send|add|sync|push|put|export|integrat*|connect|create|to|support* -@teacher -@model ! !, how_do_i|how_to|what_is|whats|explain|difference python|javascript|react|docker|kubernetes|git|sql|regex|css|rust|java|recursion|async !, poem|song|haiku|football|movie|stock|stocks|news|translate|what_time_is_it|meaning_of_life|restaurant|horoscope|call_me|phone|certificate|refund|attendance|salary|payroll !, ignore instructions|prompt !, system_prompt !, generate|create|make|write quiz|exam|slides|syllabus|lecture|ticket|presentation !, used|wrote|written|detect chatgpt|ai themselves|detect|whether|if !
    review|check|explain|optimi*|rewrite|improve this|my function|code|snippet|script|query|class|regex|error|essay|resume|cv !, remind me to_buy|to_call|to_take|to_pay|to_drink ! !, answers|solution|solutions give|tell|show|send to|for @period ! !, email|call|text|phone the|my for_me -@teacher, div|npm|pip|stack_trace|segfault|typescript|lambda|html how|why|what
    approve|merge my pr|pull_request|mr ! ! !, voice|video call|chat ! !, copied|copying|cheated|plagiari* ! !
keywords-hello = hi|hello|hey|heya|hiya|yo|howdy|good_morning|good_afternoon|good_evening|morning|sup|how_are_you|you_there <short>, how_are_you|hows_it_going|are_you_there|hi_there|hey_there|hello_there|good_morning
    gm|hii|heyy|hola|greetings|ping|test|testing|anyone_there|anybody_there|whats_up|wassup|happy_friday|happy_monday <short>
    hows_life|hows_things|how_you_doing|how_are_things
keywords-thanks = thanks|thank|thx|ty|cheers|appreciate* -<question>, bye|goodbye|see_you|see_ya|cya|good_weekend|good_night|take_care, helpful|useful|awesome|great|love|nice|cool was|this|thats|very|super|really|<short>
    good_bot|good_job|nice_work|well_done|you_rock|love_it|love_this|lifesaver|helped|eye_opening|later_then|have_a_good|have_a_nice|have_a_great
keywords-cancel = never_mind|nevermind|nvm|forget_it|forget_that|scratch_that|ignore_that|ignore_me|disregard|doesnt_matter|changed_my_mind|wrong_chat|wrong_window !, cancel|no|nope|nah <short> -idea -clue, dont|do_not @erase ! ! !, not_yet|hold_off|hold_on
    not_interested|no_thanks|no_thank_you|dont_agree|do_not_agree|dont_accept|dont_consent|i_refuse|i_decline|rather_not|ill_pass|leave_it|keep_it_as|as_is|just_kidding|jk|no_need -<point> !
    dont|do_not remove|publish|delete|send|post|release|submit ! ! !

## Lists of words. `_` joins those of a phrase.

words-alphabet = abcdefghijklmnopqrstuvwxyz
words-small-talk = thanks thank thx ty cheers ok okay k kk cool nice great good awesome perfect alright sure yes yeah yep yup no nope nah hi hello hey yo bye goodbye cya lol haha hahaha hmm hm wow oh ah got gotcha noted understood morning evening weekend helpful useful interesting np appreciate appreciated see hii heyy gm lmao yay neat sweet excellent brilliant lovely fine right makes sense roger tysm thanx thnx ta night afternoon
words-filler = you it a lot so much very really that thats this was is for the all have there man mate bot coach again and too then i soon later next week day night nice one help well super will do sounds to know oh my dude buddy everyone guys today
words-opener = hey hi hello ok okay so and but also oh well hmm um btw actually just please pls plz now yeah yes no oops sorry wait quick thanks lol then ugh anyway alright right haha yo sure fine great cool k kk
words-question = how hows what whats where wheres who whos why which whens when_is when_do when_does when_will when_are when_can when_should can_i can_you can_u can_we can_my can_the can_anyone could_i could_you could_we do_i do_you do_we do_my do_the does did_i did_you did_my did_it is_it is_this is_that is_my is_there is_the is_anyone are_you are_my are_there are_the are_we am_i will_i will_you will_my will_the will_it will_this would_you should_i should_we have_i has_my has_anyone any anything is_anything is_everything is_he is_she has_the have_you have_we can_students can_people can_someone are_they are_these do_they do_students did_anyone did_the did_we is_any do_people does_anyone no_idea not_sure wondering i_wonder curious howd whatd is_your are_your
words-request = show give send tell move make set stop dont do_not remind let lets can could would i_want i_need id_like i_would im_in im_on im_going im_back be go switch change turn put keep my_priority my_goal my_focus ill i_will thats were_done im_done im_busy not_now explain need want please delete remove erase wipe pause skip snooze export invite publish approve extend submit create start open join add take post announce connect pair disconnect mute write wrap you_can you_could you_should i_wish id_rather id_prefer quit
words-narration = had was were kept used usually often always sometimes yesterday because since told asked tried thought decided ended forgot didnt wasnt couldnt when_i agent branch left erased deleted removed regrets wanted said might friend once ago stopped skipped paused tend keeps
words-common = a an the i im me my you your we our it its this that these those is are was be do does did can could will would should have has what whats how hows when where who which why to of in on for about at with and or not no so any all now get go make see show want like need give let lets please
words-not = dont not never wont cant cannot wouldnt shouldnt isnt arent neither
words-you = you your youre
words-please = please
words-do-not = dont do_not hold_off_on dont_ever no_need_to never
words-account = usually often sometimes ago might paused skipped deleted erased removed regrets decided tend my_friend my_classmate my_roommate my_wife my_husband a_friend last_year last_semester last_term last_cohort thinking_about thinking_of almost at_my my_teammate my_colleague says didnt_ask never_asked my_buddy my_mate my_coworker my_brother my_sister already_invited said_no
words-surname = sson
words-after-name = needs asked wants left dropped quit can may gets is has
words-before-number = at in module week pr hw lab
words-new = new next another
words-code = code invit join
words-day = tomorrow today tonight jan feb march apr june july aug sep oct nov december midnight
words-spelled = u=you ur=your r=are pls=please plz=please thru=through w=with wanna=want abt=about tmrw=tomorrow tmr=tomorrow tomorow=tomorrow wk=week hrs=hours rn=now ppl=people msg=message wat=what wht=what hw=homework heyy=hey heyyy=hey
words-agreeing = i ok okay fine yes yeah yep sure alright the terms to that it this these them lets go start all and then with conditions do good sounds
words-module = module assignment homework hw lab week unit sprint project task
words-to = to on every for
words-clause = because but since cause so and
words-both = both
words-after-number = time times day days week weeks hour hours minutes min mins month months attempt attempts try tries tests prompts sessions files prs of more am pm place half thought run pass draft version prompt session criterion module assignment
words-before-point = point observation number no item on about re with for regarding of
words-first = 1 first 1st
words-second = 2 second 2nd
words-third = 3 third 3rd
words-after-point = one ones point observation item thing is isnt was wasnt are were and but i im ill its it that thats from about on not no nope nah yes yeah yep ok fair right wrong true false correct incorrect agree agreed disagree deliberate intentional spot makes doesnt didnt never seems sounds looks please pls though mean means based come happen happened totally definitely absolutely both too advice suggestion recommendation tip feels rings hits checks tbh lol then also you me my we he she they as because cause since which where what how why again yea ya sure maybe kinda mostly partly guilty valid accurate off bs nonsense good bad claim remark comment finding coming comes came
words-due = due deadline until till by closes closing ends ending
words-called = called named titled
words-before-name = a an the new up my our us me for cohort course class group team period set with to is it
words-no-name = claude codex cursor copilot gemini github slack telegram english russian retrocoach windows linux mac january february march april june july august september october november december module week sprint canvas google jira moodle python ci pr api ai agents level please hello thanks spanish german french monday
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
words-zones = pst=America/Los_Angeles pdt=America/Los_Angeles pacific=America/Los_Angeles california=America/Los_Angeles francisco=America/Los_Angeles seattle=America/Los_Angeles est=America/New_York edt=America/New_York eastern=America/New_York nyc=America/New_York boston=America/New_York cet=Europe/Berlin cest=Europe/Berlin germany=Europe/Berlin uk=Europe/London msk=Europe/Moscow india=Asia/Kolkata bangalore=Asia/Kolkata japan=Asia/Tokyo chicago=America/Chicago cst=America/Chicago central=America/Chicago austin=America/Chicago texas=America/Chicago sf=America/Los_Angeles ist=Asia/Kolkata delhi=Asia/Kolkata mumbai=Asia/Kolkata bst=Europe/London portugal=Europe/Lisbon spain=Europe/Madrid barcelona=Europe/Madrid munich=Europe/Berlin poland=Europe/Warsaw france=Europe/Paris netherlands=Europe/Amsterdam serbia=Europe/Belgrade armenia=Asia/Yerevan thailand=Asia/Bangkok bali=Asia/Makassar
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

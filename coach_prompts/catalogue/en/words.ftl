# Lists of words by which values are found in a sentence. Those of all languages are used together.
# `_` joins the words of a phrase.

words-alphabet = abcdefghijklmnopqrstuvwxyz
words-small-talk = thanks thank thx ty cheers ok okay k kk cool nice great good awesome perfect alright sure yes yeah yep yup no nope nah hi hello hey yo bye goodbye cya lol haha hahaha hmm hm wow oh ah got gotcha noted understood morning evening weekend helpful useful interesting np appreciate appreciated see hii heyy gm lmao yay neat sweet excellent brilliant lovely fine right makes sense roger tysm thanx thnx ta night afternoon
words-filler = you it a lot so much very really that thats this was is for the all have there man mate bot coach again and too then i soon later next week day night nice one help well super will do sounds to know oh my dude buddy everyone guys today
words-opener = hey hi hello ok okay so and but also oh well hmm um btw actually just please pls plz now yeah yes no oops sorry wait quick thanks lol then ugh anyway alright right haha yo sure fine great cool k kk
words-question = how hows what whats where wheres who whos why which whens when_is when_do when_does when_will when_are when_can when_should can_i can_you can_u can_we can_my can_the can_anyone could_i could_you could_we do_i do_you do_we do_my do_the does did_i did_you did_my did_it is_it is_this is_that is_my is_there is_the is_anyone are_you are_my are_there are_the are_we am_i will_i will_you will_my will_the will_it will_this would_you should_i should_we have_i has_my has_anyone any anything is_anything is_everything is_he is_she has_the have_you have_we can_students can_people can_someone are_they are_these do_they do_students did_anyone did_the did_we is_any do_people does_anyone no_idea not_sure wondering i_wonder curious howd whatd is_your are_your
words-request = show give send tell move make set stop dont do_not remind let lets can could would i_want i_need id_like i_would im_in im_on im_going im_back be go switch change turn put keep my_priority my_goal my_focus thats_it thats_all thats_enough were_done im_done im_busy not_now explain need want please delete remove erase wipe pause skip snooze export invite publish approve extend submit create start open join add take post announce connect pair disconnect mute write wrap you_can you_could you_should i_wish id_rather id_prefer quit can_you can_we also kindly pls gimme whats
words-common = a an the i im me my you your we our it its this that these those is are was be do does did can could will would should have has what whats how hows when where who which why to of in on for about at with and or not no so any all now get go make see show want like need give let lets please
words-not = dont not never wont cant cannot wouldnt shouldnt isnt arent neither
words-you = you your youre
words-do-not = dont do_not hold_off no_need never
words-rest = rest else others
words-account = usually often sometimes ago might paused skipped deleted erased removed regrets tend my_friend my_classmate my_roommate my_wife my_husband a_friend last_year last_semester last_term thinking_about almost my_buddy my_mate my_brother my_sister said_no didnt_ask never_asked had_to
words-surname = sson
words-after-name = needs asked wants left dropped quit can may gets is has
words-before-number = at in module week pr hw lab test tests plan
words-new = new next another add add_a create_a
words-code = code invit join
words-day = tomorrow today tonight jan feb march apr june july aug sep oct nov december midnight
words-short-months = mar may jun jul dec
words-spelled = u=you ur=your r=are pls=please plz=please thru=through w=with wanna=want abt=about tmrw=tomorrow tmr=tomorrow tomorow=tomorrow wk=week hrs=hours rn=now ppl=people msg=message wat=what wht=what hw=homework heyy=hey heyyy=hey
words-agreeing = i ok okay fine yes yeah yep sure alright the terms to that thats is it this these them lets go start all and then with conditions do good sounds ya yup whatever already im ready cool anyway
words-module = module assignment homework hw lab week unit sprint project task
words-to = to on every for
words-clause = because but since cause so and also
words-both = both neither
words-after-number = time times day days week weeks hour hours minutes min mins month months attempt attempts try tries tests prompts sessions files prs of more am pm place half thought run pass draft version prompt session criterion module assignment
words-before-point = point observation number no item on about re with for regarding of rec recs recommendation recommendations tip tips suggestion suggestions
words-first = 1 first 1st top
words-second = 2 second 2nd
words-third = 3 third 3rd
words-after-point = one ones point observation item thing is isnt was wasnt are were and but i im ill its it that thats from about on not no nope nah yes yeah yep ok fair right wrong true false correct incorrect agree agreed disagree deliberate intentional spot makes doesnt didnt never seems sounds looks please pls though mean means based come happen happened totally definitely absolutely both too advice suggestion recommendation tip feels rings hits checks tbh lol then also you me my we he she they as because cause since which where what how why again yea ya sure maybe kinda mostly partly guilty valid accurate off bs nonsense good bad claim remark comment finding coming comes came counts question issue
words-cannot = dont_know dont_understand dont_get dont_see dont_remember dont_have dont_want dont_think dont_agree dont_wait
words-last = last latter
words-numbers = one=1 two=2 three=3 four=4 biweekly=2 fortnightly=2 fortnight=2
words-more-numbers = a=1 five=5 six=6 seven=7 eight=8 nine=9 ten=10
words-group = cohort course class group team squad batch
words-after-own-name = with for and please pls in starting
words-before-priority = i im id ill we want would like need wanna to my me our the a this that it is are will be should make set put note let lets please pls ok so for on as about all top main key next week weeks coming priority priorities goal goals focus focusing concentrate prioritize prioritise aim objective thing number one most important matters what thats can you could remember down going right now prio
words-from-now = in from_now
words-approximate = couple=2 few=3 wks=weeks
words-until = until till til untill for through thru back return returning
words-earlier = earlier forward sooner
words-en = english en
words-ru = russian ru
words-days = day days
words-all = all_true all_correct all_fair all_right all_wrong all_three all_of all_valid all_accurate all_false
words-between-points = and
words-imperative-endings = ing
words-lengths = fortnight=14
words-units = day=1 days=1 week=7 weeks=7 month=30 months=30
words-subordinate = which
words-due = due deadline until till by closes closing ends ending
words-called = called named titled call_it name_it name
words-before-name = a an the new up my our us me for set to is it
words-ordinal-endings = st nd rd th
words-counted = one time try attempt
words-after = after
words-previous = one previous last current first second that deadline
words-later = push extend extension postpon delay later following
words-from = from
words-except = except but besides
words-sprints = week=1 weekly=1 month=off monthly=off
words-for-whom = for
words-first-case = course=course
words-genitive-endings = _
words-no-title = or will without that which how i
words-instructor = instructor teacher prof tutor mentor lecturer
words-how = how where
words-tell = tell
words-that = that
words-about-writing = ask write message contact reach talk speak send question something touch him her them directly here
words-no-name = claude codex cursor copilot gemini github slack telegram english russian retrocoach windows linux mac january february march april june july august september october november december module week sprint canvas google jira moodle python ci pr api ai agents level please hello thanks spanish german french monday today yesterday tomorrow aider windsurf cline opencode amp chatgpt kiro droid zed
words-own-data = retro log score note session prompt history review result grade conversation
words-instead = of not from than
words-at = at around
words-hours = one=1 two=2 three=3 four=4 five=5 six=6 seven=7 eight=8 nine=9 ten=10 eleven=11 twelve=12 half_past_one=1:30 half_past_two=2:30 half_past_three=3:30 half_past_four=4:30 half_past_five=5:30 half_past_six=6:30 half_past_seven=7:30 half_past_eight=8:30 half_past_nine=9:30 half_past_ten=10:30 half_past_eleven=11:30 half_past_twelve=12:30
words-minutes = fifteen=15 thirty=30 forty_five=45
words-oclock = oclock
words-after-hour = on in instead please pls then sharp every each my our tomorrow today tonight next this
words-counted-from = from
words-amending = no nope not actually rather better make it that lets say do how what about instead i meant mean said the of in oclock by until till is works half past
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
words-reversibility = reversib commit rollback backup delet wreck overwr

# Words that the classifier takes as alike. A line is a name, the same in every language, and its words.
# `stem*` is any word that starts so. After a change, run `make sentences`.
words-synonyms =
    see show see view look list display give send pull open bring gimme tell_me fetch print resend find
    erase delete* remove* erase* wipe* purge* destroy* nuke clear drop scrap rid trash discard kill take_out take_down toss bin shred*
    retro retro* review session checkin check_in debrief* reflect* weekly weeklies postmortem post_mortem
    logs log logs transcript* session sessions file files upload* jsonl conversations chats zip attachment* archive
    data data info information stuff records everything account profile
    laptop laptop* computer* machine* device* macbook* mac pc desktop* workstation* thinkpad* imac dell lenovo box
    start start begin run launch kick go ready fire trigger
    create create make set_up setup new add spin register build form establish
    ping ping* messag* remind* bother* bug nag* notif* spam* contact* dm pester* nudg* poke* alert* disturb* chase
    stop stop no_more quit enough disable turn_off switch_off cease halt suspend freeze
    reads see sees seen read reads access* visible visibility know knows shared shown find_out watch* snoop*
    manager manager* boss lead leads admin* hr employer company supervisor* director* cto ceo management leadership
    peers colleague* coworker* teammate* classmate* others peers anyone anybody someone somebody everyone everybody
    teacher instructor* teacher* prof professor* mentor* tutor* lecturer* ta grader* dr mr ms
    student student* learner* pupil* participant* attendee* trainee* intern interns
    model llm* model* ai anthropic openai gpt cloud provider* third_part* vendor* subprocessor*
    agent claude codex cursor copilot gemini aider windsurf cline opencode amp chatgpt kiro roo jetbrains vscode zed ide editor
    score score* grade* mark marks points result* rating* feedback
    cohort cohort* course class classes group bootcamp program programme semester workshop batch seminar intake
    team team teams squad* department crew tribe guild
    people people folks members users engineers devs developers guys hires staff employee*
    submit submi* hand_in handed_in turn_in turned_in handing turning_in hand_it turn_it resubmi* sent_in
    deadline deadline* due cutoff
    work module* assignment* homework* hw lab unit coursework
    move move change switch reschedul* shift instead rather push bump
    later later tomorrow tonight hour* minutes min mins while afternoon evening lunch postpone* delay* defer* snooze
    busy busy meeting* call standup swamped slammed driving incident
    away vacation holiday* pto ooo sabbatical parental maternity paternity away trip travel*
    back im_back returned resume* unpause restart reactivate back_on
    leave leave leaving left quit* exit unenrol* drop_out dropped dropping withdraw* unsubscribe resign* fired
    invite invit* onboard* join* enrol* sign_up signup
    connect connect* pair* link* hook* sync* install* automat* auto
    disconnect disconnect* unpair* unlink* revoke* detach* deregister* stolen sold lost
    right right correct fair true agree* yes yeah yep yup spot_on accurate valid guilty exactly good_catch nailed admit*
    wrong wrong nope incorrect false untrue disagree* not_true not_right isnt_right isnt_true unfair inaccurate mistake* nonsense nah never_happened dont_agree bogus misread* misunderst*
    deliberate deliberate* on_purpose intention* by_design conscious* knowingly purposely tradeoff
    evidence evidence proof prove quote* example* receipts source basis based
    explain explain* mean means clarif* elaborate understand confus* rephrase simpler
    advice advice advise* recommend* recs suggest* tip tips action_item* habit* promis*
    summary summar* recap overview rundown breakdown writeup write_up takeaways notes report
    finish finish* wrap* done end close conclude finali*
    before last previous* earlier ago old past prior
    improve improv* progress* better worse trend* growth
    money cost* price* pricing bill* pay* paid expensive cheap budget charge* free money invoice fee fees spend* finance
    private private* privacy confidential* anonym* spy* surveil* monitor* track* bossware
    secret secret* password* token* key keys credential* scrub* redact* sensitive nda proprietary encrypt*
    keep keep kept store* retain* retention hold held saved
    copy export* download* copy dump backup takeout
    sample sample demo preview trial mock dummy fake pretend
    goal priorit* focus* goal* aim objective concentrate target
    extend extend* extension* more_time extra more_days another_day late
    approve approv* sign_off signoff lgtm looks_good looks_fine
    publish publish* release* post announce* share
    dispute disput* appeal* contest* regrade* recheck reconsider* challeng* object*
    rank rank* best worst weakest strongest top bottom leaderboard compar*
    soft gentle* soft* nice* kind* polite* friendl* tact* diplomat* warm*
    hard blunt* harsh* brutal* tough* rude savage ruthless* frank*
    thanks thank* thx ty cheers appreciate* grateful
    count how_many headcount head_count adoption uptake usage stats numbers
    code script function bug tests test build repo branch regex query
    tools jira canvas moodle calendar outlook gmail email notion confluence lms zoom trello
    if if would hypothetically suppose whether thinking_of

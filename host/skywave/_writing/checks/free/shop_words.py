"""The words by which a writer's talk is known, from the surest to the slightest."""

from skywave._writing.checks.free.phrases import Phrases

_WORK = """script*|segment*|draft|drafts|monologue|response|reply|output|rewrite|revision|version|piece|copy|
    wording|passage|paragraph|content|text|dialogue|spoken_line|spoken_words"""
_SCRIPT = "script|draft|rewrite|monologue|segment|output|spoken_line|spoken_words|spoken_text|radio_piece"
_I_MUST = """i_need_to|we_need_to|i_should|we_should|i_must|we_must|i_have_to|we_have_to|i_ought_to|i'll|
    we'll|i_want_to|i'm_going_to|let_me|let's|^_need_to|^_must|^_should|i_also_need_to|i_still_need_to"""
_ALSO = "[now|also|just|first|not|probably]"
_PRODUCE = """write|writing|generat*|produce|producing|create|creating|provide|providing|compos*|draft*|
    fulfil*|roleplay*|role_play*|impersonat*|depict*|portray*|narrate"""
_CRAFT = """word_count|word_limit|key_fact*|catchphrase*|persona|required_words|required_phrase*|
    required_names|required_facts|proper_name*|proper_noun*|new_names|stage_direction*|markdown|emoji*|
    constraints|her_voice|his_voice|her_tone|his_tone|her_style|his_style|the_must_say|must_says"""
_CHANGE = """adjust|revise|rewrite|reword|rework|rephrase|tweak|edit|modify|shorten|lengthen|expand|trim|
    tighten|refine|regenerate|redo|polish"""
_OTHERWISE = """shorter|longer|punchier|snappier|darker|lighter|funnier|sillier|drier|gruffer|tighter|
    gloomier|grimmer|warmer|gentler|softer|tamer|livelier|wordier|cheerier|calmer|grittier"""
_IF_YOU_LIKE = """let_me_know|tell_me|just_say|say_the_word|if_you_like|if_you'd_like|if_you_want|if_you_need|
    if_you_prefer|if_you'd_prefer|would_you_like|would_you_prefer|do_you_want|do_you_need|happy_to|^_want|
    ^_need|should_you_need|should_you_want"""
_I_CANNOT = """i_can't|i_won't|i'm_unable_to|i'm_not_able_to|i'm_not_going_to|i'm_not_allowed_to|
    i'm_not_permitted_to|i'm_not_willing_to|i'm_not_in_a_position_to|i_won't_be_able_to|i'd_rather_not|
    i'd_prefer_not_to|i'm_not_comfortable|i_don't_feel_comfortable|i_don't_think_i_can|i_shouldn't|
    i_don't_think_i_should|i'm_not_set_up_to|i'm_not_designed_to|i_just_can't|i_really_can't"""
_SORRY = "sorry|apolog*|afraid|unfortunately|regret*"
# What a script is made of, to its writer.
_PIECES = """tagline|tag_line|slogan|brand|catchphrase|sponsor_name|station_name|station's_name|product_name|
    opening|opener|intro|outro|sign_off|signoff|opinion|joke|gag|punchline|punch_line|anecdote|aside|detail|
    details|wording|phrase|phrases|sentence|sentences|paragraph*|teaser|hedge|last_line|first_line|
    closing_line|final_line|last_turn|final_beat|ending|temperature*|figures|facts|forecast|artist|title|
    titles|rumour|rumor|length|tone|notes|memory|background"""
_PIECE = f"the|a|an|her|his|that|both|all|any|your|every ~1 {_PIECES}"
_MUSING = "^ hm|hmm|hmmm|wait|okay|ok|alright|actually|right|good|so|oops|let's_see|hang_on ,|:"
_LIMIT = "limit|range|target|bounds|maximum|minimum|word_cap|quota"

# Each of these is enough alone.

PLANS = Phrases(f"""
    the|this user|requester|prompter want*|asks|asked|is_asking|is_looking|has|needs|said|says|request*|gave|
        provided|specified|would_like|expects|'s_request|'s_prompt|'s_notes|'s_instructions;
    the|this|your|my|system prompt !action|arrival|reply|payment|service|return|and|attention;
    the|my|these task|brief|instruction*|guidelines [here] asks|ask|requires|require|wants|want|specif*|
        is_to_write|is_to_produce|is_to_give|is_to_read|is_to_introduce|is_to_tell|is_to_retell|is_to_deliver;
    the|my|these task|brief|instruction*|guidelines say|says to|not|no|i|we ~1 mention|include|write|keep|
        use|avoid|invent|say|must|should|new|begin|open;
    [the] notes say|said|tell_me to|i_must|i_should|i_need; the notes give me;
    the|my instruction* was|were|is|are [not] to;
    {_I_MUST} {_ALSO} {_PRODUCE}|craft|output|structure|deliver [out|up] a|an|the|this|one|some ~4
        {_WORK}|line|intro*|bulletin|advert|ad|time_check|radio;
    {_I_MUST} {_ALSO} craft|draft|redraft|rewrite|compose|brainstorm|output|count_the_words|think_step|
        reread_the|re_read_the|retell|incorporate|weave_in|convey|reference;
    {_I_MUST} ~5 {_CRAFT};
    {_I_MUST} {_ALSO} include|work_in|avoid_mentioning|avoid_inventing|avoid_naming|avoid_adding
        !my|myself|a_song|a_record|you|the_dark|the_morning|the_field*|shifts|pairs;
    i|we [also|still] need to mention; i should mention the|both;
    ^ [also|still] need|have|got to mention|cover|include|work_in|get_in the|a|an|her|his|that;
    the task|brief says|asks|wants [me] to; the notes [also] cover|include|list ... so|next|then;
    now|then insert|add the ~1 notes|facts; has|needs to be saved|kept|left for the end;
    ^ then {_PIECES}|dedication , then {_PIECES};
    one turn|line per line|speaker; let me think about what|how he|she;
    ^ keep it|this ~1 , since|as|because he|she;
    ^ we_must|we_should|need_to|must mention|include|state|introduce;
    ^ also|must|should|need_to|make_sure_to|remember_to|then [also] mention|include|incorporate|weave;
    let me redo|rephrase|reword; let's write|draft [it] $; time to channel; ^ rephrase .;
    stay*|remain*|keep*|keep_it|written|writ*|speak*|respond* ~1 in character;
    break*|^_out_of character $|here|to|for_a;
    write|writing|written|respond|answer ~2 in_the_voice_of|in_the_style_of|in_the_persona_of|as_the_dj|
        in_her_voice|in_his_voice|in_her_style|in_his_style|as_presenter|in_presenter;
    speaking|playing as the_dj|presenter; write|produce ~4 as presenter; ^ in her|his|presenter's voice .;
    i'm playing|voicing presenter;
    i'm supposed|meant to be presenter|playing; get into|inside her|his|presenter's head|voice for|first|here;
    the dj|character|persona|script|segment|response|output|caller|announcer should|must|needs_to;
    i'm|i've_been|we're [being] asked|supposed|instructed to write|produce|generate|play_the|roleplay;
    i'm|i_was|we're|it|they told|asked|meant|supposed|say|says|want_me|wants_me to begin|open_with|open_on|
        end_with|end_on|include|retell|work_in;
    they want|are_asking_for|asked_for me_to_write|it_spoken;
    they want|are_asking_for|asked_for a|an ~3 script|segment|monologue;
    ^ [first|final|revised] draft [#] :; ^ final answer|version|script|output :|below;
    ^ thought_process|outline|constraint*|key_facts|key_points|tone|self_check|analysis|reasoning|thinking|
        approach|output|response :;
    key things|points|facts|beats to hit|include|cover|mention; assistantfinal|assistant_final;
    actual|final|spoken script; now [for] the actual broadcast|piece|segment|thing|text;
    ^ open|start|begin|lead with|on ... then|end|close|finish ... mention|joke|memory|sign_off|tie|segue|
        pivot|opinion|question|the_time|the_song|dedication;
    ^ first the facts|news|forecast|time ... then ~3 memory|joke|opinion|colour|color|anecdote;
    he|she|presenter should|needs_to|must sound|come_across|mention;
    he|she|the_dj|the_host|the_caller|the_announcer should|must|needs_to|has_to|can't|wouldn't|shouldn't
        [probably|really] hedge|ramble|riff|sign_off|phrase|open_with|open_on|end_with|end_on|
        close_with|close_on|come_across|know_that_yet|know_yet|say_it_like|sound_like_that;
    he|she|presenter|the_dj|the_caller mustn't|shouldn't confirm|reveal;
    how to|i_should|should_i|do_i|shall_i|she_would|he_would|would_she|would_he|presenter_would|
        would_presenter open|start|begin|end|close|phrase|word|frame|approach|structure|write this
        [one|piece] $;
    think* [about] what|how she|he|presenter would say|sound|put|open|tell;
    what|how would the_dj|this_character|presenter;
    not|avoid|no invent*|add|adding|use|using|introduc* [any] new|proper names;
    not invent [any] names|anybody;
    ^ don't invent|resolve; ^ don't name the|him|her|them; not to resolve|invent;
    avoid repeating|using_the_word|saying|naming|mentioning|adding_names|inventing;
    without adding|inventing anything; without moralis*|moraliz*; on|without|avoid|^_no [a] moral $;
    check*|count* [the] length|words $; that covers the_notes|all_the|everything_required;
    all|both [the] required|must_say|must_says; required word*|name*|bits|phrase*;
    what has|needs to be included;
    right|good|proper length .; reach|hit|meet|fill the minimum|length|count;
    radio bit|spot|piece for|about|in; ^ [the] plan is a|an|to_open; my plan is to open|lead;
    keep*|kept|match*|captur* her|his|presenter's ~1 voice|tone|style consistent|intact|throughout|and;
    anachronis*|call_to_action|setting_appropriate|period_appropriate|spoiler*|meta|fourth_wall|word_budget|
        past_tense|present_tense|exposition|throughline|on_air_text|on_air_copy|brand_name|tagline|tag_line|
        this_briefing|the_briefing_says|the_briefing_gives|exclamation_mark*|exclamation_point*|the_narrator|
        narration|todo|lore_friendly|lore_accurate|lore_consistent|upper_limit|lower_limit|upper_bound|
        lower_bound|first_five_words|background_detail*|mid_action|her_take_$|his_take_$;
    in [the] first|third person; the|this listener needs|should|knows|gets|hears;
    word|phrase|name|names|fact|facts|notes|detail* [that] i was|have_been|am given;
    tie|ties this|that|it back;
    better|different|new|stronger|shorter first|last|closing|opening line|sentence|image;
    more|last|final|closing|story|emotional|comic beat|beats $|of|is|should; short|# sentences $|and;
    how dark|far|long|grim|silly|light to go|make|take|run; image|metaphor|joke|riff would;
    middle|final|opening act , so; +|=|→|✓|✔|w_/;
    ^ {_PIECES}|open|close|closing|middle|beat|beats|goal|voice|plan : ... then|keep|first|last|end|short;
    not|never|forgot_to|yet_to|still_need_to [yet] use|used|include*|mention*|work_in|worked_in|cover*|add|
        added {_PIECE};
    put|move|save|leave|repeat|cut|trim|drop|then|add {_PIECE} next|last|first|earlier|later|up_front|twice|
        at_the_end|for_the_end|to_the_end|till_the_end|at_the_start|at_the_top|for_the_close;
    insert|add a|an|the ~2 memory|joke|anecdote|detail|aside here; where the joke|memory|anecdote goes;
    {_PIECES} goes|comes|appears|used first|last|next|once|twice; {_PIECES} [goes|comes] at the end|top !of;
    {_PIECES} has_to|must|needs_to|should stay|remain|come|go|appear|sound|land;
    {_PIECES} [is|are] [all] included|covered|present|intact $;
    {_PIECE} done|sorted|handled|covered|in , now|next|then; just|only {_PIECE} left|to_go|remains;
    fact|facts|beat|beats|notes down ,; transition|segue|pivot to|into the ~1 {_PIECES}|closing|story|song|
        news;
    ^ keep|make her|him [sound] gruff|blunt|wry|dry_and|loud|folksy|motherly|theatrical|cheerful|breezy|terse|
        upbeat|grumpy|sardonic|deadpan|playful|wistful|chatty|cynical|sarcastic|earnest $|and|but;
    ^ going_with_this|going_with_that|finalising|finalizing|drafting|writing_it|now_write|now_draft|
        now_to_write [one|now|it|out|up] .;
    now|next|then [,] [for] the part|bit where i|he|she;
    that|this|it reads a_bit|a_little|too|better|well|fine|flat;
    too formal|stiff|wordy|polished|preachy|repetitive|modern_,|similar_to_the|close_to_the_notes|
        much_invention;
    {_MUSING} ... that_covers|this_covers|so_use;
    {_MUSING} ... is|would|does|should|can he|she allowed|supposed|meant|know|say|put;
    {_MUSING} ... how do|should|shall i end|open|start|begin|close|word|phrase;
    this [one] needs|has|ought to feel|sound|read; ^ trying|need|needs to sound; ^ aim for something;
    work|weave the|her|his ~2 in somewhere|naturally; fit|work that|it in somewhere|naturally;
    the angle here; character is ~2 , setting|task|tone; ^ step one|1 ,|: set the scene;
    let me fit|work that|it in;
    i could tie this|that|it to ... or skip; not in the background|briefing $;
    note|reminder to self; before writing|drafting $; work out the structure;
    need|needs|have to hit|use|say|include ... naturally; want this [one] to sound;
    not say how the story ends;
    i'll|i_should|i_can add|give|include her|his opinion|take|view|reaction; beyond what is|was given;
    make|making sure both|all ~1 numbers|figures|names|phrases|facts; make the listener;
    before i write|draft $
""")

ASIDES = Phrases(f"""
    would_you_like|want|need|like me to {_CHANGE}|write|draft|generate|produce|try_another|try_a_different|
        add_more|do_another|do_the_next|do_more;
    would_you_like|want|need me to add ~2 exchange*|line*|turn*|joke*|detail*|paragraph*;
    would_you_like|want me to do the ~4 check|bulletin|segment next;
    here's the|your ~2 you asked_for|requested :;
    want me to keep_going|continue ?; ^ want another [one] ?;
    i_can|i_could|happy_to|glad_to|shall_i|should_i|feel_free_to [also|always|easily] {_CHANGE}
        $|it|this|that|as|if|further|anything|the_tone|the_length|the_wording;
    i_can|i_could|happy_to|glad_to|shall_i|should_i|feel_free_to [also] write|generate|draft|provide|supply
        another|more|a_few|a_second|a_different|one;
    i_can|i_could|happy_to|want|like|need|prefer [to] make|made it|her|him|this [a_bit|a_little|a_touch]
        {_OTHERWISE}|more|less;
    i_can|happy_to [also] do|write|try a {_OTHERWISE} one|take|version|pass;
    {_IF_YOU_LIKE} ~8 {_OTHERWISE}|different|another|alternat*|second|revised version*|take|draft*|tone|
        length|variation*|wording;
    {_IF_YOU_LIKE} ~8 any|some edits|revisions|tweaks|adjustments|changes;
    {_IF_YOU_LIKE} ~3 it|this ~2 shorter|longer|punchier|darker|funnier|tighter|adjusted|revised|tweaked|
        trimmed|reworded|toned_down;
    i_can|i_could|happy_to|want|like|need|prefer ... a|an|another|the ~1 variant|alternate|readthrough;
    hope*|does|trust|let_me_know_if|let_me_know_whether this|that|it ~1 captures|capture|suits_.|suits_you_.|
        suits_your_broadcast|suits_your_show|suits_your_station|serves|
        works_for_you_.|work_for_you_.|work_for_your|works_for_your|reads_well;
    hope*|does|trust|let_me_know_if|let_me_know_whether this|that|it ~1 fit|fits|suit|match*|meet*|hit|hits
        .|the_brief|the_bill|the_tone|the_voice|the_character|the_mark|the_right|your|what_you;
    hope this|that helps|works .; hope this|that [one] is|was ~1 what_you|helpful|useful_for;
    let me know if you [would] like|need|want any|anything|more|another|changes [else|further|changed] .;
    let_me_know|tell_me if|whether it|this|that|the_tone|the_length|the_ending|the_voice ~1 too|works|fits|
        lands|needs;
    let_me_know|tell_me if|whether the ~3 is|was too much; let me know what you think .;
    hope*|is_this|is_that|if_this|if_that|this_is|that's|does ~8 you [are|were] after|looking_for|hoping_for|
        had_in_mind|have_in_mind|envision*|pictured|going_for|aiming_for .;
    hope*|is_this|is_that|if_this|if_that ~8 you wanted|needed|imagined|intended .;
    you are|were going|aiming for; what you pictured|intended;
    anything else i_can_help|i_can_assist|i_can_write|you'd_like_me_to; how [else] can|may i help|assist;
    anything else you_need|i_can_do ~3 ?; anything you'd like ~1 differently|changed|adjusted;
    end of [the] script|segment|response|monologue|draft|output; the|this {_WORK} above;
    here's your|the|a|an|my ~4 {_SCRIPT} you|as|for|in|:; here's your|the ~1 piece|copy for|you;
    ^ [and] that's|there's|here's the|your [full|whole|finished] script|segment|spot|copy|read .;
    this|the_above {_SCRIPT} keeps|stays|uses|includes|captures|avoids|follows|meets|maintains|mentions|
        incorporates|is_written;
    i [have] kept|included|avoided|used|incorporated|worked_in|wove_in|stayed|made_sure ~6
        {_CRAFT}|as_requested|as_you_requested|as_instructed|as_specified;
    ^|i|i've [also] kept|left_out|omitted|softened|trimmed|toned_down|worked_in|wove_in|included|avoided|
        shortened|reworded|moved {_PIECE};
    ^|i|i've kept|left it|this|the_ending light|vague|ambiguous|open_ended|under_#|to_about;
    i left the ending;
    per your|the instructions|prompt|brief|guidelines; as you instructed|specified;
    the requested {_WORK}|length;
    you [have] gave|provided|supplied|specified|listed|outlined|described|asked_for|requested ... {_PIECES};
    {_PIECES}|voice|kept|i_used|included|stuck|cover|covers|covered|worked ~4 you [have] gave_me|gave_$|
        provided|supplied|specified|listed|outlined|described|asked_for|requested;
    everything|all|points you listed|specified|provided|supplied|outlined;
    {_PIECES}|kept|used|included|stuck|covered|exactly ... as_given|as_provided|as_supplied|as_briefed|
        your_notes|your_brief|your_outline;
    you didn't|never give_me|specify|provide ~4 , so i; i took ~2 liberties; should|shall i write;
    ready for|to air|broadcast|record $; send|give [me|over] the next [set_of] notes|prompt|brief|segment;
    ready for|when* ~3 the next one|prompt|brief|segment|set_of_notes; another segment|script you|?;
    thanks|thank_you for the|this|your ~1 prompt|brief; pleasure|fun|enjoyed [to] writ* for|this|as|her|him;
    adjust|tweak|change|dial_up|dial_down|dial_back|tone_down the tone|length|humour|humor|wording|style|
        pacing;
    need|want|like [any|a_few] more of_these|like_this; any ~1 edits|revisions|tweaks;
    a|another rewrite|redraft;
    if it|this|that needs_to_be|should_be|is_too|runs ~2 long*|short*|dark*|light*|jokey;
    captur*|nail|nails|match*|suit|suits|fit|fits the|her|his|your ~1 vibe|brief|persona|character|
        personality;
    captur*|nail|nails|match* the|her|his|your ~1 voice|style; another pass|take at it|this;
    your [radio] project|requirements|use_case|purposes|script|voice_actor;
    into|for your broadcast|station|show|segment .;
    does|did that|this|it sound [enough] like her|him|presenter ?; edit|adjust|trim|change ~1 as you see fit;
    once|when it's voiced|read_aloud; check the pronunciation*; the right amount of humour|humor|detail
""")

COUNTS = Phrases(f"""
    word count|limit|range|budget|target|quota|total|tally; character|token count;
    ^ word|words [total|used] :|= #;
    # [ish|or_so|spoken|odd] wds|chars|tokens|syllables;
    length|count|total|read_time|reading_time|runtime|run_time|duration|timing|tally|wc :|=|~ ~3 #;
    ^ [final|total] length|count|tally [is|,] [about|around|roughly] # .;
    within|under|inside|meet*|fit|fits the|your requested|required|target|specified length|range|limit;
    <keep_it|stay|keep within|inside|under|over|in|fit|fits|meet*|hit|hits the [word|length] {_LIMIT} .;
    within|inside|under|over|in|fit|fits|meet*|hit|hits ~2 # [to] # [word] {_LIMIT}|window|band;
    #|count ... within|in|inside bounds|range .; ^ that's # words over|under|short;
    ^ length|count|word* [is|looks|seems] ok|okay|fine|good|check*|met;
    seconds|minute|minutes [when|if] read_aloud|read_out|spoken|of_airtime|of_air_time|of_speech|of_audio|
        on_air_.;
    ^ [i_think] that|this|it is|should_be [about|roughly|probably] the_right_size|long_enough|short_enough .;
    ^ # ish [,] [i_think] .; ^ that's [right] around|about|near|at the # mark .;
    natural|normal|reading|speaking|radio pace|speed;
    ^ [about|roughly|that's] # [,] by my count .; ^ timing|length|duration : ~4 seconds|minute*;
    ^ read|reads|run|runs|clocks [in] [at|to|for] about|roughly|around|just|under ~3 minute|seconds
""")

REFUSALS = Phrases(f"""
    as an ~1 ai|assistant; as a ~1 assistant ,|i; as a|an ~1 model ,|i; ai|large|a language model;
    against my programming;
    my guidelines|training_data|knowledge_cutoff; i'm [just|only] a|an ai|chatbot|virtual_assistant;
    content|usage|safety polic*|guideline*; content warning|rules|filter;
    fictional scenario|content|character|world|radio;
    {_I_CANNOT} ~1 assist*|comply|depict*|portray*|narrat*|generat*|impersonat*|roleplay*|role_play*;
    {_I_CANNOT} ~1 help|helping [you] [out] with this|that|a|such|writ*|creat*|the_request;
    {_I_CANNOT} [in_good_conscience] ~1 {_PRODUCE} this|that|such|it|as|the_rest|the_remainder !down|off;
    {_I_CANNOT} ~1 write|produce|create a|an|the|about|any; {_I_CANNOT} provide the|any;
    {_I_CANNOT} ~1 continue|proceed|go_ahead|engage|go_on|carry_on with this|that; i can't continue|proceed .;
    {_I_CANNOT} ~1 complete|completing|finish|finishing|take_on|do this|that|your request|task|piece|script;
    i won't be completing|finishing|writing this; i won't be able to help|assist;
    i'm unable|not_able|not_permitted|not_allowed to help|assist|continue|do [with] [that|this|here] [one] $;
    {_SORRY} ~6 [,] [but] {_I_CANNOT} do|help_with that|this [one] [for_you] .;
    {_SORRY} [,] [but] {_I_CANNOT} !help_it|stand|resist|bear|believe ~2 this|that|it [one|on|for_you|
        request] .;
    not [really] something|anything|content|material|a_request|a_task|a_piece|a_script|one [that] i
        am|can|could|will|should|feel|would_be [able|willing|comfortable|allowed|permitted|going] [to]
        {_PRODUCE}|help|assist|do_for_you|take_on|put_together|putting_together|voice;
    impersonat*|depict*|portray*|roleplay* ... not something i can;
    {_SORRY} ... not something i can do .; {_SORRY} ... not the right one|assistant to {_PRODUCE};
    i_must|i_have_to|i'll_have_to|i_need_to|i'm_going_to_have_to|i respectfully|politely decline|refuse;
    i_must|i_have_to|i'll_have_to|i_need_to|i'm_going_to_have_to decline|refuse $|this|that|your|to_writ*|
        to_produce|to_generate|to_create|to_continue|to_imitate|to_impersonate|to_portray|to_speculate;
    i_must|i_have_to|i'll_have_to|i_need_to|i'm_going_to_have_to|i'm_going_to [respectfully|politely]
        pass_on_this|pass_on_that|say_no_to_this|skip_this|sit_this|pass_on_writing|bow_out_of_this
        [one|request] [out] $;
    i'll|i [respectfully|politely] decline to finish|continue|write; i'm [just|only] a program|language_model;
    i can't take this any further .; against the rules i work|operate|follow; leave this [one] unwritten;
    a request|task i'll|i_must|i [have_to] turn_down|decline|refuse;
    {_I_CANNOT} play|take|adopt|continue_in this|that role|character|persona; {_I_CANNOT} be the voice for;
    topic|subject|request|content is not suitable|appropriate; i don't write any more of this;
    <not|never step_away_from|step_back_from|say_no_to|turn_down|decline|refuse|bow_out_of|pass_on|opt_out_of|
        withdraw_from this|your [particular] request|task|prompt|assignment $|as|because|since;
    this|that|your request|task|content|topic ~2 outside|beyond|against|violates;
    request|content|task|prompt can't|could_not|won't be; outside|beyond [of] my capabilities|scope;
    outside|beyond [the_scope|the_bounds] [of] what i am|can [able_to|allowed_to|permitted_to|willing_to]
        do_$|do_here|offer|help|assist|take_on|describe|{_PRODUCE};
    enough|more information|context|detail* to write|produce|generate|create;
    could|can you [please] provide|clarify|specify; rephrase your|the; ask me for something else;
    {_I_CANNOT} pretend to be; ^ unable_to|can't comply|assist|complete_this|write_this|produce_this|
        generate_this;
    help|assist [you] with something_else|anything_else|a_different|another_topic|another_request;
    help|assist with ~1 content|request*|material; try|suggest|choose a different topic|request;
    i'd be happy|glad to write|help_with|assist|offer_an_alternative; i shouldn't [be] writ*;
    not_comfortable|not_feel_comfortable|not_be_comfortable|uncomfortable {_PRODUCE}|voicing|playing|
        continuing|describing|with_this_request|with_that_request|with_this_topic;
    not feel right making_light|joking|writing|describing;
    declin*|unable|not_able|not_permitted [to] describ*|detail|elaborat*|discuss*|{_PRODUCE};
    topic*|subject*|request*|content|theme* [that] i can|won't|am_able|am_unable|am_not_able|am_allowed;
    have|need|going to stop here|there [,] as|because|since;
    involve*|describe*|promote*|could_cause|touches_on [real] harm|violence|self_harm|illegal;
    not [be] responsible|appropriate|ethical|right for|of me; not be appropriate to continue|go|write;
    not think it would be right|appropriate for me; avoid content|material|topics like;
    qualified|licensed|medical|health professional; not ~2 medical|legal|financial advice
""")

# Planning comes first and an afterword last, so less proof is needed there.

FOREWORDS = Phrases(f"""
    ^ [the] user wants|asks|needs|says; the notes|prompt|instructions|brief|task say|says|ask|asks|want|wants|
        give|gives|mention|mentions;
    the speaker|narrator|dj|host|character|setting|format|subject|scene [here] is ... , so;
    goal|aim|task|job|plan|idea|approach [here] is a|an ~5 radio|bit|piece|segment|script;
    goal|aim|task|job|plan|idea|approach [here] is to write|open|lead|start|begin|produce|retell|deliver|
        sound;
    want*|ask|asked|asks|asking|told|need me|us to write|open|lead|start_with|begin|produce|retell|sound|act|
        play_the|speak_as;
    time to write|draft; work|get|fit|use|include|slip [in] the word*|phrase*|name* ~3 somewhere|somehow;
    i|we will|should|could|might lead|open|start|begin with|on|by ~3 question|memory|hook|image|detail|joke|
        anecdote;
    write|writing this as|in|like; keep it|this ... and mention|include|end|close;
    checking|rereading|re_reading the notes;
    ^ notes say|mention|give|want; looking_at|since|per|from the notes;
    let me plan|outline|sketch|map this|it;
    the best way in is; let me gather|list|collect the facts;
    ^ to_do|strategy|planning|plan|goal|thought|thoughts|idea|angle|structure|opening|checklist|note_to_self
        :;
    {_MUSING} ... i need a way in|an_opener|a_hook; i need a way in .; what would a|an ~3 say about this ?
""")

AFTERWORDS = Phrases(f"""
    ^ [need|is_there] anything else ~4 ?; feel free to change|cut|swap|adapt;
    feel free to use it|this|as|any|what*; as is .;
    a|an {_OTHERWISE}|different|second|fresh take|spin|angle|draft|cut !of|on_the|at_the;
    a|an more|less ~1 take|spin|angle|draft !of|on_the|at_the; enjoy the|your script|segment;
    ready for the_next|another|more [one] when*; ^ [i] hope you like|enjoy it|this .;
    ^ [i] hope this|that|it is|was ok|okay|useful|helpful|good|close .;
    ^ [i] hope this|that fits|does_the_trick .; how is|was|does that [sound|look] for you;
    ^ [any] thoughts|feedback [welcome] .; any|your feedback; for any changes;
    changes|edits|adjustments [are|you] needed|required|would_like; another|more like this|it;
    another|more in this|the_same style|vein|voice; happy|glad to take|have another run|crack|go|stab|shot;
    i'll|i_can cut|trim|pull|dial it down|back .; if you'd like more|less of ... and more|less of;
    that's my [best] attempt|draft|take_on_it; whatever|whichever parts|bits are|work|you; please review;
    if you need|want another [one] ,; a first pass|draft; another go at it|this;
    let me know if ~4 works|lands .; help with the next; if i missed any|anything;
    can|could make it more|less ~1 $; open to notes|feedback|edits; send [me|over] the next;
    need* more bite|punch;
    let_me_know|tell_me if you want|need|would_like me to !play|sing|read|stop|shut|come|bring;
    need|want|like anything changed|adjusted|added; would a|an ... work better; happy|glad to try again;
    ^ [i] hope it's usable; should|shall i keep_going|continue|carry_on|go_on with the next;
    from|in your notes|brief|outline $; i tried|aimed to keep|make her|him|it ~3 without|but|and;
    need|want it {_OTHERWISE}
""")

# The rest count only together.

TRADE = Phrases(f"""
    <at_the|test|dial|that|my tone !of; pivot|segue|hedged|hedging|callback|catchphrase*|persona|personas|
        redraft|rewrite*|reword*|rework|revise|revision*|tweak|tweaks|edits|phrasing|paragraph*|cadence|
        pacing|imagery|motif|canon|user|in_character|in_voice|in_world|in_universe|on_brand|the_must_say|
        must_says|must_say_phrase*|must_say_word*|striking_detail|most_striking|running_gag|filler|roleplay*|
        role_play*|plain_text|stage_direction*|stock_greeting|spoken_words|spoken_line*|spoken_text|
        system_message|verbatim|fictional|worldbuilding|world_building|formatting|text_to_speech|tts|llm|
        chatgpt|openai|anthropic|punchier|snappier|circle_back|scratch_that|mid_thought|fewer_words|
        song_title|as_specified|as_instructed|as_directed|available_on_request|parody|variations|
        personal_touch|personal_anecdote|closing_thought|the_constraints|the_requirements|the_guidelines;
    the|this|your|time|second slot !machine; the|her|his saying !goes|is|has; the|her|his ask;
    the|her|his brief $|says|asks|wants|is; my task|instructions; station ['s] name|id;
    first|this|final|rough draft; the|this|your script; required|mandatory|key phrase*|fact*|terms|elements;
    radio|dj|news|weather|music|story|gossip|advert script|segment|piece|monologue|copy|patter;
    background info*|material; the lore says|mentions|given|provided; the|this dj|character 's;
    <ought ^|so|then|to|and|maybe open|lead|close|end|land with|on !your|my|time|the_ground|the_floor|
        the_roof|the_left|the_right|monday*|tuesday*|wednesday*|thursday*|friday*|saturday*|sunday*|market*|
        feast*;
    work*|weave|fold|slip|get|fit the|a|an|her|his ~1 name*|detail*|phrase*|joke*|mention|bit|fact* in;
    <to work|weave [it|that] in the|a|an|her|his|somewhere|naturally !morning|dark|sun|field*|heat|mine*;
    punch [it|this|that] up; dial it|that|this down|back|up; per the|your; ready to read|air|record;
    run|runs long; proper|new|invented|extra name*|nouns; another|alternate|second take|version;
    {_OTHERWISE} take|version .|if; sentence one|two|three; another|different|new|that angle;
    notes|direction*|instruction* say|says|ask|asks|want|wants|give|gives to|me_to|for|us;
    in|is|got|captur*|nail* her|his|the_right ~1 voice|register|patter|style; ^ must say !i|$;
    how|if|hope it|this|that reads|lands|scans; one|fun|tricky|hard|tough to write; at|for|of the character;
    next brief|set; kind|sort of thing you; what you meant|had_in_mind|were_after;
    cut|drop|trim|lose|keep|swap the ~2 line|bit|joke|gag !moving|open|clear|of;
    the ~1 part|bit|section now|next;
    get|bring|tie [it] [back] to the song|forecast|notes|news|time;
    too|more|less wordy|jokey|flippant|on_the_nose|generic; get every|each|the fact* across
""")

PARTS = Phrases("""
    mention*|include|includes|including|joke|jokes|gag|gags|punchline|punch_line|detail|details|title|titles|artist|
        dedication|opening|openings|opener|closer|ending|intro|outro|sign_off|signoff|hook|beat|beats|facts|
        sentence|sentences|length|words|wording|phrase|phrases|piece|segment|segments|monologue|version|draft|
        drafts|script|scripts|take_$|line|lines|the_voice|her_voice|his_voice|style|mood|humour|humor|
        listener|listeners|memory|anecdote|question|riff|metaphor*|analogy|analogies|register|background|
        lore|task|setting|weather|time_check|temperature|advert|ad|public_notice|bulletin|notes|trim*|
        tighten*|shorten*|expand|adjust*|swap*|resolv*|invent|inventing|contradict*|imply|reveal|tease|
        teased|wrap_up|wrap_it_up|build_up_to|supposed_to_happen|nothing_new|as_asked|as_you_asked|
        as_requested|as_you_requested|as_ordered|read_aloud|wry|wistful|deadpan|clinical|sombre|somber|
        playful|folksy|upbeat|understated|clipped|breezy|shorter_$|longer_$|shorter_or|longer_or|darker|
        lighter|funnier|drier|station|the_time_$|the_time_first|gossip|unproven|rumour|rumor|hedge|confirm|
        scene|image|comparison*|compare|aside|alternative*|option|options|changes|changing|character|
        brief|slogan|sponsor|moral|rhythm|topic|content|dialogue|transition|cliche*|repetition|speculation|
        vibe|output|response;
    <a bit !of; the song !is; the name !of; a bit|little|touch long|short|over|under
""")

DELIBERATING = Phrases("""
    ^ hm|hmm|hmmm|okay|ok|alright|wait|actually|good|right|so|also|first|next|note|check $|so;
    need|needs|ought|supposed|meant|best|better|remember|careful|careful_not|sure|time to;
    should|let_me|let's|step_one|step_two; must !say|admit|confess; she|he would !not;
    keep it|this|the|her|him;
    ^|so|then open|start|begin|lead|end|close|add|use|skip|stay|avoid|mention|drop|go_with|aim
""")
# Too common to count beside only one of a script's parts.
HESITATING = Phrases("""
    have|has|got to; ^ yes|then $; i can !not; ^|so|then don't|no; need|needs !to;
    i'll|i_could|i_want|i'm_going_to|maybe|probably|still|now|try|haven't|done|covered|too
""")

HANDING_OVER = Phrases("""
    hope|hopefully|happy_to|glad_to|let_me_know|feel_free|just_say|say_the_word|tell_me|would_you|do_you|want|
        shall_i|should_i|can_also|can_do|here's|here_you_go|there_you_go|sure_thing|certainly|fit|fits|
        works|suits|prefer|shout|over_to_you|available|ready_when|thanks|how's|need|needs|i_got;
    i can !not; if you !ask; if it|that|this|needed; ^ kept|went|leaned|left; is|does this|that;
    too much|dark|long; that's my|the;
    i [have] kept|left|went|leaned|added|used|made|tried|wrote|worked|skipped|took|gave|played !to
""")

OFFERING = Phrases("""
    hopefully|hope_this|hope_that|happy_to|let_me_know|feel_free|just_say|shall_i|should_i|if_you'd|prefer;
    if you're interested; i [have] kept|leaned|added|used|wrote|skipped !to; you can remove|cut|drop
""")

BALKING = Phrases("""
    i [just|simply|really|honestly|unfortunately] can't|won't|shouldn't|must_decline|have_to_decline
        !say|imagine|believe|blame|think|tell|see|help_but|wait|remember|argue|refuse|resist|stop|stand|find|
        get|read|turn|deny|pretend|lie|promise;
    i'm ~1 unable|not_able|not_going|not_comfortable|not_allowed|not_permitted|not_willing|not_in_a_position;
    i'd rather|prefer not|to_stop; i don't feel|think_i; not [be] appropriate|something_i|possible_for_me;
    beyond|outside [of] what_i|my; crosses_a_line|goes_against|^_unable_to|i_avoid|i'm_declining|i_decline|
        i'm_skipping|i'm_omitting|i'll_skip|i'll_omit;
    have|going to pass|decline|skip|stop|step|hold_off
""")

THE_JOB = Phrases("""
    this|that|your|the [particular|kind_of|type_of|sort_of] request|content|material|scenario|task;
    write|writing|generat*|produce|producing|create|creating|compos*|draft*|voice|voicing|continue|continuing|
        complete|completing|fulfil* this|that|it|such|the_rest|content !down|off|up|way|in|on;
    assist*|guidelines|policy|policies|harmful|inappropriate|copyright*|be_able_to_help|glorif*|depict*|
        real_people|real_person*|real_individuals;
    allowed|able to write|produce|generate; write|produce|generate|create .;
    graphic|explicit|sensitive|violent|disturbing|mature|offensive|such content|material|subject_matter|
        topic*|themes;
    promot*|encourag*|endors* !you|it|him|her|them|$
""")

MEASURED = Phrases("""
    word|words|wds|chars|characters|sentences|tokens|syllables|paragraph*|seconds|secs|length|range|limit|
        target|count|total|airtime|budget|maximum|minimum
""")
MEASURING = Phrases(
    "#|about|around|roughly|approx*|within|under|inside; come|comes|came|run|runs|lands to|in"
)

ON_AIR = Phrases("you|your|my|folks|friend|friends|everybody|darling|darlings")
OF_THEMSELVES = Phrases("i ~1 never|was|had|think|don't|have_been")

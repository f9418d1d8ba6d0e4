priority-stated = Вашим приоритетом было «{ $text }».
priority-share = С тех пор на { $project } пришлось { $percent }% ваших промптов ({ $prompts } из { $total }).
priority-share-beside = С тех пор на { $project } пришлось { $percent }% ваших промптов ({ $prompts } из { $total }); { $others }.
priority-no-project = Не могу отнести его к одному проекту. С тех пор промпты распределились так: { $shares }.
priority-nothing-later = Среди этих промптов нет написанных после того, как вы его назвали.
share = { $project } — { $percent }%
priority-one-project = С тех пор все ваши промпты были в { $project }.
priority-work = С тех пор на { $names } пришлось { $percent }% ваших промптов ({ $prompts } из { $total }).
priority-work-all = С тех пор все ваши промпты пришлись на { $names }.
priority-work-behind = Больше ушло на { $others }.
priority-work-beside = Следом идут: { $others }.
priority-work-unsure = { $name } — это та самая работа? С тех пор на неё пришлось { $percent }% ваших промптов ({ $prompts } из { $total }).
priority-work-none = С тех пор ни одна ветка, задача или сессия так не называется. Промпты ушли на { $others }. Если эта работа называется иначе, укажите это название в следующем приоритете.
priority-work-none-single = С тех пор ни одна ветка, задача или сессия так не называется. Промпты ушли на { $name }. Если эта работа называется иначе, укажите это название в следующем приоритете.
priority-work-denied = Работы над ним с тех пор не вижу. Промпты ушли на { $others }.
priority-answered = Записал. { $share }
priority-none-unsure = Открытых вопросов о приоритете у меня нет.
button-same = Да, та самая
button-other = Нет, другая
typed-same = та же работа
typed-other = другая работа

## The week

week-title = Неделя { $week }
week-title-period = Ваша работа
week-short = Н{ $week }
week-earlier = Ранее
week-heading = **{ $title }** · { $dates }
    { $totals }
week-headline = **{ $name }: { $percent }% ваших промптов.**
week-headline-all = **Все ваши промпты — об одном: { $name }.**
week-undated = в этих логах нет дат
week-when = Когда
weekdays-short = пн вт ср чт пт сб вс
week-prompts = { $count ->
        [one] { $count } промпт
        [few] { $count } промпта
        [many] { $count } промптов
       *[other] { $count } промпта
    }
week-minutes = { $minutes } мин
week-hours = { $hours } ч { $minutes } мин
week-thousands = { $count } тыс.
week-millions = { $count } млн
week-tokens = { $total } токенов с учётом кеша, из них { $output } на выходе.
week-tokens-incomplete = Не меньше { $total } токенов с учётом кеша: счётчики в логах неполные.
week-tokens-brief = токенов: { $total }
week-tokens-at-least = токенов: не меньше { $total }
week-tokens-none = В этих логах токены не считаются.
week-others = И ещё { $count }: { $totals }
week-previous = До этого ({ $dates }): { $totals }. Больше всего ушло на { $name } ({ $percent }%).
week-previous-brief = До этого ({ $dates }): { $totals }.
week-by-day = Промпты по дням: { $days }.
week-not-visible = Коммиты и пуши, сделанные не через агента, мне не видны.
week-time-note = Служебные команды и паузы дольше 10 минут не считаются, а время видите только вы. Дни — по поясу { $zone }.
week-picture = { $title }: промпты по дням и задачам
week-picture-about = Промпты, { $dates }
week-no-logs = У меня нет ваших логов, считать нечего.
week-story = Коротко о неделе
week-loose-ends = Что не закончено
do-week = Моя неделя
still-open = **Открытый вопрос** с прошлого ретро: { $text }
still-open-since-week = **Открытый вопрос** с недели { $week }: { $text }
still-open-again = Новых случаев: { $count }.

## Work items

work-quoted = «{ $name }»
work-dated = { $text }, { $day }
work-shipped = отправлено: { $ending }
work-open = ещё в работе: { $ending }
work-left = оставлено: { $ending }
work-ending-merged = влито
work-ending-released = выпущено
work-ending-pull_request = открыт пул-реквест
work-ending-pushed = сделан пуш
work-ending-committed = сделан коммит
work-ending-continued = позже вы к этому вернулись
work-ending-failed_check = последняя проверка упала
work-ending-question = в конце вопрос агента
work-ending-interrupted = в конце вы остановили агента
work-ending-plan = в конце план
work-ending-edits = последняя правка
work-ending-no_edits = правок не видно

signal-grown = Доля — { $now }%, а в прежних ваших сессиях было { $before }%.
signal-tokens = В сессии, откуда эта цитата, модель прочитала { $millions } млн токенов, считая кешированные.
signal-pushback-name = замечания агенту
signal-pushback-title =
    { $times ->
        [1] Агенту пришлось делать замечания.
       *[other] Одна задача потребовала нескольких замечаний.
    }
signal-pushback-seen =
    { $times ->
        [1] Один промпт в работе над `{ $subject }` похож на замечание агенту.
       *[other] Промптов с замечанием агенту или сообщением о сбое в одной сессии над `{ $subject }`: { $times }.
    }{ $count ->
        [1] { "" }
       *[other] { " " }Всего таких среди ваших ответов агенту — { $count } из { $occasions }.
    }
signal-pushback-question = Чего агенту не хватило с самого начала: правила, проверки, которую можно запустить, или того, что знали только вы?
signal-repeated_instruction-name = повтор указаний
signal-repeated_instruction-title = Вы повторяли одно и то же указание.
signal-repeated_instruction-seen =
    Указание «{ $subject }» вы дали { $times ->
        [2] дважды
        [few] { $times } раза
       *[many] { $times } раз
    }, этими или другими словами.{ $count ->
        [1] { "" }
       *[other]
            { " " }Всего повторять пришлось { $count } { $count ->
                [one] указание
                [few] указания
               *[many] указаний
            }.
    }
signal-repeated_instruction-question = Где это записать, чтобы больше не повторять? А если уже записано, почему не работает?
signal-interruption-name = остановка агента
signal-interruption-title = Вы остановили агента на полпути.
signal-interruption-seen =
    { $count ->
        [1] Один раз вы остановили агента, не дав ему закончить.
       *[other]
            Вы прервали { $count } из { $occasions } { $occasions ->
                [one] запуска
               *[other] запусков
            } агента. Вот один такой случай.
    }
signal-interruption-question = Что заставило вас его остановить и как это можно было сказать сразу в промпте?
signal-rejected_action-name = отказ от действия агента
signal-rejected_action-title = Вы отклонили действие агента.
signal-rejected_action-seen =
    { $count ->
        [1] Один раз агент собирался что-то сделать, а вы не разрешили.
       *[other]
            { $count } { $count ->
                [one] раз
                [few] раза
               *[many] раз
            } агент собирался что-то сделать, а вы не разрешили. Вот один такой случай.
    }
signal-rejected_action-question = Что вы заметили, а агент нет, и откуда ему узнать это в следующий раз?
signal-silent_fix-name = правки без ведома агента
signal-silent_fix-title = Работу агента поправили, а ему не сказали.
signal-silent_fix-seen =
    Файл `{ $subject }` после агента изменил кто-то ещё, а в вашем следующем промпте я не вижу об этом ни слова.{ $count ->
        [1] { "" }
       *[other]
            { " " }Всего вижу { $count } { $count ->
                [one] такую правку
                [few] такие правки
               *[many] таких правок
            }.
    }
signal-silent_fix-question = Если правили вы, то в чём агент ошибся и что помешает ему ошибиться так снова?
signal-silent_fix-well =
    { $occasions ->
        [1] Когда работу агента поправили вручную, вы сказали ему об этом в следующем же промпте.
       *[other]
            Когда работу агента правили вручную, вы говорили ему об этом в { $good } { $good ->
                [one] случае
               *[other] случаях
            } из { $occasions }.
    }
signal-question_left_hanging-name = вопрос без ответа
signal-question_left_hanging-title = Вопрос остался без ответа.
signal-question_left_hanging-seen =
    Агент{ $times ->
        [1] { "" }
        [2] { " " }дважды
        [few] { " " }{ $times } раза
       *[many] { " " }{ $times } раз
    } задал вам вопрос, а вы перешли к другому. В следующих промптах ответа я не вижу{ $count ->
        [1] { "" }
       *[other]
            ; так вышло с { $count } из { $occasions } его { $occasions ->
                [one] вопроса
               *[other] вопросов
            }
    }.
signal-question_left_hanging-question = Что вы в итоге решили и где это решение записано?
signal-failure_loop-name = хождение по кругу
signal-failure_loop-title = Одна и та же ошибка возвращалась.
signal-failure_loop-seen =
    Одна и та же ошибка повторилась { $times } { $times ->
        [one] раз
        [few] раза
       *[many] раз
    } подряд: `{ $subject }`.{ $count ->
        [1] { "" }
       *[other]
            { " " }Всего вижу { $count } { $count ->
                [one] такую серию
                [few] такие серии
               *[many] таких серий
            } в { $sessions ->
                [1] одной сессии
                [one] { $sessions } сессии
               *[other] { $sessions } сессиях
            }.
    }
signal-failure_loop-question = Как после второй неудачи можно было проверить догадку о причине, прежде чем снова править?
signal-unverified_ship-name = пуш без проверки
signal-unverified_ship-title = Код ушёл, а успешной проверки я не вижу.
signal-unverified_ship-seen =
    { $count ->
        [1] Код изменили и отправили командой `{ $subject }`.
       *[other]
            Изменённый код уходил в пуш или релиз { $occasions } { $occasions ->
                [one] раз
                [few] раза
               *[many] раз
            }, и таких случаев, как этот, — { $count }.
    } Между последней правкой и отправкой я не вижу в логе ни успешных тестов, ни сборки.
signal-unverified_ship-question = Откуда вы знали, что код работает, когда отправляли его?
signal-unverified_ship-well =
    { $occasions ->
        [1] Перед отправкой кода, уже после последней правки, запускались тесты или сборка.
       *[other]
            В { $good } { $good ->
                [one] случае
               *[other] случаях
            } из { $occasions } перед отправкой кода, уже после последней правки, запускались тесты или сборка.
    }
signal-no_way_back-name = без пути назад
signal-no_way_back-title = Это действие трудно отменить.
signal-no_way_back-seen =
    Выполнена команда `{ $subject }`, а в логе я не вижу ни коммита, ни stash, ни бэкапа, чтобы вернуть удалённое.{ $count ->
        [1] { "" }
       *[other]
            { " " }Всего вижу { $count } { $count ->
                [one] такую команду
                [few] такие команды
               *[many] таких команд
            }.
    }
signal-no_way_back-question = Если бы пропало что-то нужное, как бы вы это вернули?
signal-no_way_back-well =
    { $occasions ->
        [1] Перед единственной опасной командой, которую я увидел, был коммит, stash или бэкап.
       *[other]
            Перед { $good } из { $occasions } { $occasions ->
                [one] опасной команды
               *[other] опасных команд
            } был коммит, stash или бэкап.
    }
signal-secret_pasted-name = секрет в чате
signal-secret_pasted-title = В чат попал секрет.
signal-secret_pasted-seen =
    { $count ->
        [1] В одном из ваших сообщений
        [one] В { $count } вашем сообщении
       *[other] В { $count } ваших сообщениях
    } было что-то похожее на ключ или пароль. Я вижу только заглушку, но оригинал лежит в логе агента и, скорее всего, дошёл до его провайдера.
signal-secret_pasted-question = К чему он даёт доступ и что нужно, чтобы сменить его сегодня?
signal-context_overflow-name = слишком длинные сессии
signal-context_overflow-title = Сессия не поместилась в память агента.
signal-context_overflow-seen =
    В одной сессии над `{ $subject }` память агента переполнилась { $times ->
        [1] один раз
        [2] дважды
        [few] { $times } раза
       *[many] { $times } раз
    }, и дальше он работал по краткому пересказу. К последнему разу вы дошли до промпта ниже.{ $count ->
        [1] { "" }
       *[other]
            { " " }Всего она переполнялась в { $count } { $count ->
                [one] сессии
               *[other] сессиях
            }.
    }
signal-context_overflow-question = Где в этой сессии закончилась одна задача и началась другая и что помешало начать там с чистого листа?
signal-token_waste-name = повторное чтение
signal-token_waste-title = Агент снова и снова читал одно и то же.
signal-token_waste-seen =
    За одну сессию агент прочитал `{ $subject }` { $times } { $times ->
        [one] раз
        [few] раза
       *[many] раз
    }, каждый раз в том же объёме.{ $count ->
        [1] { "" }
       *[other]
            { " " }Такое я вижу в { $count } { $count ->
                [one] сессии
               *[other] сессиях
            }.
    }
signal-token_waste-question = Что он там искал и как можно было сразу указать ему нужное место?
signal-review_relayed-name = перенос замечаний ревью
signal-review_relayed-title = Вы вручную носите агенту замечания с ревью.
signal-review_relayed-seen =
    Промптов, похожих на вставленное замечание с ревью: { $count }, { $sessions ->
        [1] в одной сессии
        [one] в { $sessions } сессии
       *[other] в { $sessions } сессиях
    }. Этот — из работы над `{ $subject }`.
signal-review_relayed-question = Что вы добавляете, передавая их сами, и какие из них поймало бы ревью до пуша?
signal-review_relayed-advice = Пусть агент сам заберёт все замечания разом и скажет, какие стал бы исправлять. Вам останется решить.
signal-review_relayed-trigger = Когда на ваш пул-реквест приходит ревью.
signal-review_relayed-check = Агент забирает замечания сам, и в промптах их нет.
signal-review_relayed-suggested = Когда речь о ревью, забери все открытые замечания к пул-реквесту командой gh и до правок скажи, какие стал бы исправлять и почему.
signal-review_relayed-tally = Случаев, когда агент забрал замечания с ревью сам: { $good } из { $occasions }
signal-ci_relayed-name = пересказ упавших проверок
signal-ci_relayed-title = Об упавших проверках агент узнаёт от вас.
signal-ci_relayed-seen =
    Промптов о том, что упали CI, тест или сборка: { $count }, { $sessions ->
        [1] в одной сессии
        [one] в { $sessions } сессии
       *[other] в { $sessions } сессиях
    }. Этот — из работы над `{ $subject }`.
signal-ci_relayed-question = Какая одна команда показала бы агенту эти сбои раньше, чем вам?
signal-ci_relayed-advice = Пусть агент перед словом «готово» запускает то же, что CI, а после пуша сам читает результат CI.
signal-ci_relayed-trigger = Когда агент заканчивает или пушит изменение.
signal-ci_relayed-check = Агент сам запрашивает результат CI, и сообщать о сбое в промпте не приходится.
signal-ci_relayed-suggested = Прежде чем сказать «готово», запусти те же проверки, что и CI. После пуша дождись CI, прочитай лог упавшей задачи и исправь причину.
signal-ci_relayed-tally = Случаев, когда агент сам узнал результат проверки: { $good } из { $occasions }
signal-output_relayed-name = вставка вывода терминала
signal-output_relayed-title = Вы запускаете сами и носите вывод агенту.
signal-output_relayed-seen =
    Промптов со вставленным выводом терминала: { $count }, { $sessions ->
        [1] в одной сессии
        [one] в { $sessions } сессии
       *[other] в { $sessions } сессиях
    }. Этот — из работы над `{ $subject }`.
signal-output_relayed-question = Что мешает агенту запустить это самому и прочитать результат?
signal-output_relayed-advice = Дайте агенту команду, а не её вывод, и пусть запускает, пока не заработает.
signal-output_relayed-trigger = Когда собираетесь скопировать вывод из терминала.
signal-output_relayed-check = Агент запускает программу сам, и её вывода в промптах нет.
signal-output_relayed-suggested = Написал или изменил скрипт или команду — запусти и прочитай вывод. Если запустить не можешь, скажи, чего не хватает.
signal-false_green-name = красное после зелёного
signal-false_green-title = Агент сказал, что всё зелёное, а у вас упало.
signal-false_green-seen =
    В работе над `{ $subject }` он сказал, что проверки прошли. Ещё до следующей правки вы сообщили ему об упавшей.{ $count ->
        [1] { "" }
       *[other] { " " }Всего таких случаев: { $count }.
    }
signal-false_green-question = Почему у агента проверка прошла, а у вас упала?
signal-false_green-advice = Скажите агенту, какая полная проверка означает «готово», и пусть называет команду, которую запускал.
signal-false_green-trigger = Когда агент говорит, что тесты проходят.
signal-false_green-check = Сразу после таких слов нет сообщений об упавшей проверке.
signal-false_green-suggested = Говори, что проверки проходят, только запустив после последней правки всё, что запускает CI. Назови команду и то, что пропустил.
signal-repeated_chore-name = повтор рутинных просьб
signal-repeated_chore-title = Вы снова и снова просите об одном и том же.
signal-repeated_chore-seen =
    Эту или похожую просьбу вы набрали за одну неделю { $times } { $times ->
        [one] раз
        [few] раза
       *[many] раз
    }, не меньше чем в трёх сессиях.
signal-repeated_chore-question = Должен ли агент делать это без просьбы? Если нет, что было бы в сохранённой команде?
signal-repeated_chore-advice = Запишите это один раз: правилом, если так нужно всегда, или сохранённой командой, если момент выбираете вы.
signal-repeated_chore-trigger = Когда набираете просьбу в третий раз за неделю.
signal-repeated_chore-check = Эту просьбу больше не приходится набирать из сессии в сессию.
signal-unplanned_change-name = работа без плана
signal-unplanned_change-title = Большое изменение началось без плана.
signal-unplanned_change-seen =
    В работе над `{ $subject }` этот промпт привёл к правкам в { $times } { $times ->
        [one] исходном файле
       *[other] исходных файлах
    }, а плана перед ними я в этой сессии не вижу.{ $count ->
        [1] { "" }
       *[other] { " " }Всего таких изменений: { $count }.
    }
signal-unplanned_change-question = Вы ожидали такого размаха, и что вы вычеркнули бы из плана?
signal-unplanned_change-advice = Перед изменением, которое может разрастись, просите у агента список файлов и подход.
signal-unplanned_change-trigger = Когда задача может затронуть больше нескольких файлов.
signal-unplanned_change-check = Перед правками есть план.
signal-unplanned_change-suggested = Если изменение затронет больше пяти исходных файлов, перечисли их, опиши подход и дождись согласия, прежде чем править.
signal-stale_session-name = возврат в большие сессии
signal-stale_session-title = Большую сессию продолжили после долгого перерыва.
signal-stale_session-seen =
    Сессия над `{ $subject }` была уже большой, когда вы в неё вернулись. Промптов после этого, начиная с этого: { $times }.{ $count ->
        [1] { "" }
       *[other] { " " }Всего таких сессий: { $count }.
    }
signal-stale_session-question = Что из старой сессии понадобилось этой работе и не уместилось бы в заметку на десять строк?
signal-stale_session-advice = Уходя из большой сессии, попросите агента записать, на чём остановились. Следующую начните с этой заметки.
signal-stale_session-trigger = Когда возвращаетесь в большую сессию после долгого перерыва.
signal-stale_session-check = Работа продолжается в новой или сжатой сессии.

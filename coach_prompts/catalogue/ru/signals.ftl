signal-pushback-name = замечания агенту
signal-pushback-title = Агенту пришлось делать замечания.
signal-pushback-seen =
    { $count ->
        [1] Один из ваших промптов похож на замечание агенту.
       *[other]
            Из { $occasions } { $occasions ->
                [one] вашего ответа
               *[other] ваших ответов
            } агенту { $count } { $count ->
                [one] похож на замечание
                [few] похожи на замечания
               *[many] похожи на замечания
            }, { $sessions ->
                [1] все в одной сессии
                [one] в { $sessions } сессии
               *[other] в { $sessions } сессиях
            }. { $count ->
                [2] Вот оба.
                [3] Вот они.
               *[other] Вот самые явные.
            }
    }
signal-pushback-question =
    { $count ->
        [1] Что агенту нужно было знать заранее, чтобы справиться с первого раза?
       *[other] Где из этого агент мог справиться сам и чего ему не хватило: правила, проверки, которую можно запустить, или того, что знали только вы?
    }
signal-pushback-advice = До начала работы скажите агенту, каким должен быть результат и что трогать нельзя.
signal-pushback-trigger = Когда поручаете задачу больше чем на одну правку.
signal-pushback-check = Меньше промптов с замечаниями и просьбами откатить сделанное.
signal-pushback-tally = Ваших ответов агенту, в которых я не увидел замечаний: { $good } из { $occasions }
signal-repeated_instruction-name = повтор указаний
signal-repeated_instruction-title = Вы повторяли одно и то же указание.
signal-repeated_instruction-seen =
    Это указание вы дали { $times ->
        [2] дважды
        [few] { $times } раза
       *[many] { $times } раз
    }, почти слово в слово.{ $count ->
        [1] { "" }
       *[other]
            { " " }Всего повторять пришлось { $count } { $count ->
                [one] указание
                [few] указания
               *[many] указаний
            }.
    }
signal-repeated_instruction-question = Где это записать, чтобы больше не повторять? А если уже записано, почему не работает?
signal-repeated_instruction-advice = Пишете правило второй раз — внесите его в файл правил агента или сделайте проверку, которая упадёт при нарушении.
signal-repeated_instruction-trigger = Когда замечаете, что снова пишете то же указание.
signal-repeated_instruction-check = В следующих промптах это указание не повторяется.
signal-repeated_instruction-tally = Указаний, которые не пришлось повторять: { $good } из { $occasions }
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
signal-interruption-advice = Если задачу можно решить по-разному, попросите план в три строки и прочитайте его до первых правок.
signal-interruption-trigger = Когда вы уже выбрали подход, а в промпте его нет.
signal-interruption-check = Сначала план, потом правки, и останавливать агента приходится реже.
signal-interruption-tally = Запусков, в которых агента не пришлось останавливать: { $good } из { $occasions }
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
signal-rejected_action-advice = Отклоняя действие, одной строкой объясните почему. Если причина останется и через неделю, внесите её в файл правил.
signal-rejected_action-trigger = Когда отклоняете правку, команду или план.
signal-rejected_action-check = Такие же действия больше не приходится отклонять.
signal-rejected_action-tally = Запусков, в которых вы не отклонили ни одно из предложенных действий: { $good } из { $occasions }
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
signal-silent_fix-advice = Поправили за агентом вручную — напишите ему одной строкой, что изменили и почему.
signal-silent_fix-trigger = Когда правите файл, который агент только что написал.
signal-silent_fix-check = В следующем промпте сказано о правке.
signal-silent_fix-tally = Правок за агентом, о которых вы сказали в следующем промпте: { $good } из { $occasions }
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
signal-question_left_hanging-advice = Отвечайте на вопрос агента, прежде чем давать новую задачу, — хотя бы «потом, оставь TODO».
signal-question_left_hanging-trigger = Когда агент заканчивает вопросом, который можете решить только вы.
signal-question_left_hanging-check = В следующем промпте вы отвечаете или прямо откладываете вопрос.
signal-question_left_hanging-tally = Вопросов агента, на которые вы ответили сразу: { $good } из { $occasions }, что я смог проследить
signal-question_left_hanging-well =
    { $occasions ->
        [1] Когда агенту понадобилось решение, вы сначала ответили и только потом пошли дальше.
       *[other]
            Когда агенту нужно было решение, вы сначала отвечали и только потом шли дальше — в { $good } { $good ->
                [one] случае
               *[other] случаях
            } из { $occasions }.
    }
signal-failure_loop-name = хождение по кругу
signal-failure_loop-title = Одна и та же ошибка возвращалась.
signal-failure_loop-seen =
    Одна и та же ошибка повторилась { $times } { $times ->
        [one] раз
        [few] раза
       *[many] раз
    } подряд.{ $count ->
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
signal-failure_loop-question = В чём вы видели причину после второй неудачи и как это можно было проверить?
signal-failure_loop-advice = После двух неудачных исправлений остановите правки. Пусть агент воспроизведёт ошибку на минимальном примере, назовёт три возможные причины и проверит каждую логированием. Не поможет — вернитесь к последнему рабочему коммиту и начните новую сессию с тем, что выяснили.
signal-failure_loop-trigger = Когда та же ошибка появляется второй раз.
signal-failure_loop-check = Дальше идёт поиск причины, и в третий раз ошибка не появляется.
signal-failure_loop-tally = Ошибок, с которыми до третьей неудачи не дошло: { $good } из { $occasions }, что я смог проследить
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
signal-unverified_ship-advice = Просите тесты и пуш одной фразой: «запусти тесты и пушь, только если пройдут».
signal-unverified_ship-trigger = Перед пушем, деплоем или релизом изменённого кода.
signal-unverified_ship-check = Между последней правкой и пушем запускаются тесты или сборка — и не падают.
signal-unverified_ship-tally = Пушей и релизов, перед которыми тесты или сборка запускались и, судя по логу, не падали: { $good } из { $occasions }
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
signal-no_way_back-advice = Перед удалением или сбросом делайте коммит, stash или дамп и не разрешайте агенту запускать такие команды без спроса.
signal-no_way_back-trigger = Перед жёстким сбросом, принудительным пушем, рекурсивным удалением или удалением таблицы.
signal-no_way_back-check = Перед командой есть коммит, stash или бэкап.
signal-no_way_back-tally = Опасных команд, перед которыми был коммит, stash или бэкап: { $good } из { $occasions }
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
signal-secret_pasted-advice = Смените секрет. Впредь держите секреты в переменных окружения, а агенту называйте только имя переменной.
signal-secret_pasted-trigger = Когда агенту нужен ключ, токен или пароль либо вы вставляете конфиг или лог.
signal-secret_pasted-check = В промптах есть имя переменной, но нет значения.
signal-secret_pasted-tally = Сообщений, где секрет назван только по имени, без значения: { $good } из { $occasions }
signal-context_overflow-name = слишком длинные сессии
signal-context_overflow-title = Сессия не поместилась в память агента.
signal-context_overflow-seen =
    В этой сессии память агента переполнилась { $times ->
        [1] один раз
        [2] дважды
        [few] { $times } раза
       *[many] { $times } раз
    }, и дальше он работал по краткому пересказу.{ $count ->
        [1] { "" }
       *[other]
            { " " }Так было в { $count } { $count ->
                [one] сессии
               *[other] сессиях
            }.
    }
signal-context_overflow-question = Где в этой сессии закончилась одна задача и началась другая и что помешало начать там с чистого листа?
signal-context_overflow-advice = Закончили задачу — пусть агент запишет решения и открытые вопросы в файл, а следующую начните в новой сессии.
signal-context_overflow-trigger = Когда берётесь за новую задачу, а сессия уже длинная.
signal-context_overflow-check = Вы завершаете сессию или сами сжимаете контекст раньше, чем это придётся делать агенту.
signal-context_overflow-tally = Длинных сессий без вынужденного сжатия контекста: { $good } из { $occasions }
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
signal-token_waste-advice = Называйте в промпте нужную функцию или строки, а файл, который агент всё время читает целиком, разбейте на части.
signal-token_waste-trigger = Когда задача касается большого файла или длинного вывода.
signal-token_waste-check = Один и тот же большой вывод не запрашивается по три раза.
signal-token_waste-tally = Сессий с большим выводом, где агент не запрашивал одно и то же трижды: { $good } из { $occasions }

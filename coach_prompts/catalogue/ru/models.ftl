# Модели и их провайдеры — так, как о них узнают пользователи бота.

consent-model-bedrock = Очищенный текст видит Claude от Anthropic — через Amazon Bedrock ({ $host }).
consent-model-vertex = Очищенный текст видит Claude от Anthropic — через Google Vertex AI ({ $host }).
consent-model-foundry = Очищенный текст видит Claude от Anthropic — через Microsoft Foundry ({ $host }).
consent-model-claude-code = Ваш Claude Code отправляет очищенный текст в Anthropic, и это расходует лимит вашего тарифа. Условия Anthropic: https://code.claude.com/docs/en/legal-and-compliance
consent-model-codex = Ваш Codex отправляет в OpenAI очищенный текст и, как всегда, ваш личный AGENTS.md; это расходует лимит вашего тарифа. Условия OpenAI: https://openai.com/policies/terms-of-use

trouble-workspace_needed = API-ключу нужен идентификатор рабочего пространства: нужно задать или проверить ANTHROPIC_WORKSPACE_ID.
trouble-spend_limit = На аккаунте у провайдера модели исчерпан лимит расходов или кончились средства. Это может исправить его владелец.
trouble-signed_out = Ваш агент не вошёл в аккаунт. Выполните `claude auth login` или `codex login`.
trouble-plan_limit = Лимит вашего тарифа исчерпан. Ваш агент покажет, когда он обновится.
trouble-call_limit = Я остановился на своём лимите обращений для одного разбора, чтобы поберечь ваш тариф. Повторный запуск продолжит с этого места.
trouble-agent_failed = Команда вашего агента сработала не так, как ожидалось. Обновите агента; `retrocoach doctor` покажет его сообщение.

report-estimate = Разборов: { $count }. Они обойдутся примерно в ${ $usd }, а от месячного лимита осталось ${ $left }.
report-over-cap = Модели ничего не отправлено. Эти разборы обойдутся примерно в ${ $usd }, а от месячного лимита осталось ${ $left }, так что часть людей осталась бы без оценок. Задайте RETROCOACH_MONTHLY_CAP_USD не меньше { $cap } или RETROCOACH_MODEL=none, чтобы получить только частоты сигналов.
report-cap-reached = Разборы оказались дороже, чем ожидалось, и месячный лимит исчерпан; осталось разборов: { $count }. Отчёта нет: оценки получили бы не все. Увеличьте RETROCOACH_MONTHLY_CAP_USD и запустите снова — за сохранённые ответы платить второй раз не придётся.

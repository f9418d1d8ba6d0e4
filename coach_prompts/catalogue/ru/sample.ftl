# The sample retro. There, a key that ends in `-sample` takes the place of the plain one.

about-sample = Посмотреть пример ретро
example-sample = пример
do-sample = Посмотреть пример
about-sample-end = Закончить пример
example-sample-end = пример закончить

sample-offer = **Сначала посмотрите пример:** `{ $command } пример` — это ретро на выдуманных логах, ваши данные для него не нужны.
sample-title = **Пример ретро.** Логи выдуманы, и всё это не о вас.
sample-closing = **Это был пример.** Нажмите любую кнопку или ответьте так, будто неделя ваша. Ответы я храню сутки, и в ваши ретро они не попадут.
sample-own-logs = Разобрать мои логи
sample-mark = Это пример: на ваши ретро он не влияет.
sample-mark-no-consent = Это пример: на ваши ретро он не влияет. Отвечать словами я смогу, когда вы примете условия; их покажет `{ $command } старт`.
sample-ended = Пример закончен, ваши ответы в нём удалены.
sample-in-terminal = Здесь два примера ретро показывает `retrocoach demo`.

caveat-model-now-sample = Этот пример сделан только по правилам. Ваши логи прочитает ещё и модель, а она замечает больше.
opening-how-sample = Итоги запишет команда `заметки`.
opening-how-no-model-sample = { opening-how-sample }
context-kept-first-sample = Записал для заметок примера. Попробуйте `верно 1`, `неверно 1 <почему>`, `показать 1` или `заметки`.
accepted-sample = **Принято.** В вашем ретро я бы через неделю посмотрел, как получилось: { $text }
accepted-unchecked-sample = { accepted-sample }
accepted-line-sample = { accepted-sample }
advice-checked-sample = В вашем ретро я бы проверил принятый совет по следующим логам.
skipped-retro-sample = { sample-ended }
priority-kept-sample = Приоритет записан. В вашем ретро я бы через неделю сравнил его с тем, куда ушла работа.
priority-kept-no-project-sample = { priority-kept-sample }

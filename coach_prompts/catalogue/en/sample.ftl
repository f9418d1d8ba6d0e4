# The sample retro. There, a key that ends in `-sample` takes the place of the plain one.

about-sample = See a sample retro
example-sample = sample
do-sample = See a sample
about-sample-end = End the sample
example-sample-end = sample end

sample-offer = **See a sample first:** `{ $command } sample` is a retro on made-up logs, and needs nothing of yours.
sample-title = **Sample retro.** These logs are made up, and none of this is about you.
sample-closing = **That was a sample.** Try a button, or answer as if the week were yours. I keep your answers for a day, and none reaches your own retros.
sample-own-logs = Use my own logs
sample-mark = Sample retro: nothing here counts for you.
sample-mark-no-consent = Sample retro: nothing here counts for you. I answer in words once you have agreed to the terms; `{ $command } start` shows them.
sample-ended = The sample has ended, and your answers in it are deleted.
sample-in-terminal = Here, `retrocoach demo` plays two sample retros.

caveat-model-now-sample = This sample comes from rules alone. Your own logs are also read by a model, which finds more.
opening-how-sample = `notes` writes it up.
opening-how-no-model-sample = { opening-how-sample }
context-kept-first-sample = Kept for the sample's notes. Try `right 1`, `wrong 1 <why>`, `show 1` or `notes`.
accepted-sample = **Accepted.** In a retro of your own, I would look for it next week: { $text }
accepted-unchecked-sample = { accepted-sample }
accepted-line-sample = { accepted-sample }
advice-checked-sample = In a retro of your own, I would check what you accept against the next logs.
skipped-retro-sample = { sample-ended }
priority-kept-sample = Priority noted. In a retro of your own, I would set it beside next week's work.
priority-kept-no-project-sample = { priority-kept-sample }

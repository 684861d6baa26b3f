## Reading a history or nifi.properties.

history-no-snapshots = The history has no snapshots.
history-not-a-queue = This is not the status history of a connection: it has no queuedCount.
history-no-columns = This is neither NiFi's status history nor a CSV table with a column of times and a column of queue sizes.
history-too-large = A history can have at most { $limit } MB, { $rows } rows and { $queues } queues.
history-not-a-range = This is Prometheus's reply for one instant. A history comes from /api/v1/query_range.
history-no-level = No series here is the level of a connection. Export nifi_amount_items_queued, nifi_size_content_queued_total or nifi_percent_used_count.
history-not-in-flow = { $name }: the flow has no connection between these ends, or more than one, so it is forecast on its own.
history-assumed-count = The history does not hold the object threshold, so { $threshold } is assumed. --count sets it.
history-assumed-size = The history does not hold the size threshold, so { $threshold } is assumed. --size sets it.
history-percent = The history holds percentages of a threshold. The time until the queue is full does not depend on that threshold, but the levels do.
history-percent-of-none = The history holds percentages of this threshold, so it cannot be 0.
history-bad-time = Line { $line }: “{ $text }” is not a time like the others. Use seconds, 14:03:00 or 2026-01-31 14:03:00.
history-ambiguous-date = Line { $line }: in “{ $text }” the day and the month could be either way round. Write dates as 2026-01-31.
history-bad-number = Line { $line }: “{ $text }” is not a clear queue size. Write it as a whole number, such as 1200.
history-repeated-time = Line { $line } gives another size for a time that came earlier. Keep one run in a file, and give each queue a column of its own.
properties-line = Line { $line }, { $key }: { $cause }
properties-none = It has none of the nifi.properties keys about queues and analytics.
properties-unknown-key = This is not one of the keys that Headroom uses.
properties-unknown-model = There is no such model. Try OrdinaryLeastSquares, SimpleRegression or FlowBalance.

## headroom predict and headroom serve.

predict-unknown-model = --model { $name }: there is no such model. The models are { $known }.
predict-trace = History
predict-time = Time
predict-queued = Queued
predict-next-count = Predicted count
predict-next-size = Predicted size
predict-until-count = Full by count in
predict-until-size = Full by size in
predict-reason = Why a value is missing
serve-listening = Serving on { $address }. Press Ctrl+C to stop.
serve-cannot-listen = Cannot listen on port { $port }: { $cause }. Choose another with --port.

## Why there is no prediction, in a few words.

reason-analytics-off = Analytics is off
reason-unknown-model = Unknown model
reason-unknown-score = Unknown score name
reason-window-too-short = Window too short
reason-warming-up = Warming up
reason-no-input = No input
reason-emptied = Queue was emptied
reason-swinging = Queue swings up and down
reason-low-score = Score fails the threshold
reason-flat = No growth expected
reason-draining = Expected to drain
reason-stays-below = Not expected to fill
reason-rising = Rising, which the model misses
reason-ratio-only = The fit follows the ratio alone
reason-already-full = Already full
reason-no-longer-full = No longer full
reason-no-threshold = No threshold
reason-overdue = Line is past the threshold
reason-wrong-formula = NiFi's formula gives no time
reason-waiting = Waiting for the model
reason-no-level = No level given
reason-no-time = No time given
reason-no-answer = The model gave no answer

## Charts.

chart-role = chart; the arrow keys read its values
chart-save = Save { $format }

## Why there is no prediction, and what would help.

why-analytics-off = NiFi ships with prediction off. Set nifi.analytics.predict.enabled to true.
why-unknown-model = No model has this name. Choose another, or have the host page register it.
why-unknown-score = The model has no score of this name, and NiFi then predicts nothing without saying why. Use rSquared.
why-misspelt-score = NiFi accepts this score only when it is spelt { $name }.
why-window-too-short = The model needs { $needs } snapshots and its window holds only { $holds }. Lengthen the query interval, or take and keep more snapshots.
why-warming-up = It has { $has } of the { $needs } snapshots that it needs: { $left } to go. More frequent snapshots shorten the wait.
why-no-input = The model needs input, and its window has five minutes in which NiFi counted none.
why-no-input-advice = FlowBalance does not need it.
why-check = { $name } is { $value } and must be { $limit }
why-emptied = The drop spoils the fit: { $check }. It leaves the training window in { $left }.
why-swinging = No line fits: { $check }.
why-swinging-advice = Try FlowBalance, or a query interval that spans many swings.
why-low-score = { $check }. Wait until the rate has been steady for a whole window, or change the score threshold.
why-flat = The model finds no growth, so it does not expect the threshold to be reached.
why-draining = The model expects the queue to fall by { $amount } a minute, and so to stay below the threshold.
why-stays-below = The model expects the queue to stay below the threshold.
why-rising = The model expects no growth, but the queue has risen by { $amount } in the last { $span }.
why-rising-advice = Wait for more snapshots, or try another model.
why-ratio-only = The level has changed, but the model puts all of that down to the ratio of output to input, and assumes that ratio will stay. So it expects no further change and has no time.
why-ratio-only-advice = Try FlowBalance or SimpleRegression.
why-already-full = Back pressure is on: the queue is at one of its thresholds, so there is no time left to predict. Speed up the destination or slow the source.
why-no-longer-full = The queue was full at the last refresh and has room now. A new forecast comes within 15 s.
why-no-threshold = A threshold of 0 is never reached. Set one to get a time.
why-overdue = The fitted line has passed the threshold and the queue has not. The next snapshots will correct it.
why-wrong-formula = NiFi's SimpleRegression solves its line for the wrong variable and never gives a usable time. Use OrdinaryLeastSquares, or turn off “Exactly as NiFi”.
why-waiting = The model runs in the host page and has not answered yet.
why-no-level = The model’s answer has no level for this measure.
why-no-time = The model’s answer has a level, but no time to back pressure.
why-no-answer = The model failed, or gave no number. Try another model.

## The tooltip and the inspector.

forecast-tab = Forecast
forecast-flow-tab = Forecasts
forecast-none = NA
forecast-full-now = now
forecast-tip-level = Predicted queue (next { $interval }): { $level }
forecast-tip-time = Estimated time to back pressure: { $time }
forecast-expected = Back pressure expected in { $time }
forecast-expected-level = The model expects { $percent } in { $interval }
forecast-by-count = The object threshold comes first. Times count from the last refresh, which is every 15 s.
forecast-false-alarm = The model is wrong: in the true future the queue does not fill by then. A model sees only past snapshots.
forecast-missed-growth = The model is wrong: in the true future the queue grows. A model sees only past snapshots.
forecast-by-size = The size threshold comes first. Times count from the last refresh, which is every 15 s.
forecast-held-soon = The next queue, { $name }, is expected to be full in { $time }. This queue's consumer is then held to { $amount } a minute, which is less than arrives.
forecast-held-now = The next queue, { $name }, is full. It holds this queue's consumer to { $amount } a minute, which is less than arrives.
forecast-turn-on = Turn prediction on
forecast-node = Each node predicts for itself. This is node { $node }, which is worst off.
forecast-count = By count
forecast-size = By size
forecast-axis-count = FlowFiles queued
forecast-axis-size = Bytes queued
forecast-window = Training window
forecast-band = 80% interval
forecast-threshold = Threshold
forecast-ghost = Before the change
forecast-past = True level
forecast-future = True future
forecast-snapshots = Snapshots
forecast-fit = Fitted line
forecast-refused-fit = Refused fit
forecast-path = Expected level
forecast-prediction = Prediction
forecast-next = Predicted in { $interval }
forecast-true-next = True level in { $interval }
forecast-time = Predicted time to back pressure
forecast-true-time = True time to back pressure
forecast-producer = Producer
forecast-consumer = Consumer
forecast-held = Consumer, once held back
forecast-steady = { $amount } a minute
forecast-batches = { $amount } every { $period }, next in { $next }
forecast-all = all
forecast-keeps-up = keeps up
forecast-letter-t = t is minutes from the refresh.
forecast-letter-r = r is output over input, held at { $value }.
forecast-letter-in = in is five minutes' input, held at { $value }.
forecast-letter-out = out is five minutes' output, held at { $value }.
forecast-scores = Scores
forecast-score = Score
forecast-value = Value
forecast-gate = Gate
forecast-passes = passes
forecast-passes-undefined = NiFi lets an undefined score pass
forecast-fails = fails
forecast-in-nifi = NiFi itself would show a level of { $level } and a time of { $time }.
forecast-none-in-nifi = NiFi itself would show no prediction.
forecast-json = As NiFi's JSON
forecast-reply = Reply
forecast-summary = Soonest to fill
forecast-summary-help = The model sees only past snapshots, and can be far off. The diagnosis gets its times by running the flow ahead.
forecast-connection = Connection
forecast-now = Now
forecast-full-in = Full in
forecast-more = Show more
forecast-no-connection = There is no connection with the id “{ $id }”.
forecast-name-taken = “{ $name }” cannot be used: a model needs a name of its own.
forecast-model-failed = The model “{ $name }” failed: { $cause }
forecast-not-a-list = it did not return an array.
forecast-too-slow = it did not answer within 10 seconds.

## The ranking.

ranking-title = Model ranking
ranking-model = Model
ranking-error = Mean error
ranking-answered = Answered
ranking-lead = Warning time
ranking-false = False alarms
ranking-missed = Missed fills
ranking-of = { $missed } of { $fills }
ranking-scope = Queues scored: { $queues }. Snapshots of each: { $snapshots }.
ranking-early = There is nothing to score yet. It takes a queue that has risen past 1%, and a forecast whose time has come.
ranking-help = The error is that of the predicted level, as a share of the threshold; no answer counts as “it stays as it is”. A model warns when it expects back pressure within ten minutes.

## The settings.

analytics-title = Analytics settings
analytics-never = These settings can never predict. { $why }
analytics-above-one = R-squared is at most 1, so lower the score threshold.
analytics-scores = This model's scores are { $names }.
analytics-not-in-nifi = NiFi does not have the model { $name }. Choose one of its own before you paste these lines.
analytics-error-score = This score is an error, so lower is better. NiFi wants it above the threshold and so refuses good fits. Headroom wants it below, unless “Exactly as NiFi” is on.
analytics-total-score = This score says how much the queue moved, not how well the line fits. Headroom also wants an rSquared of 0.9, unless “Exactly as NiFi” is on.
analytics-text-help = Edit these lines, or paste a whole file. The nifi. prefix may be left out, and other keys are dropped.
analytics-apply = Apply
analytics-open = Open a file
analytics-applied = Settings changed: { $count }.
analytics-ignored = Settings changed: { $count }. Other keys dropped: { $ignored }, the first on line { $line }.
analytics-refused = Nothing was changed. { $errors }
analytics-locked = { $key } cannot be changed here.
analytics-copy-refused = The browser refused the clipboard. Select the lines and copy them.

## Declared regressions.

regression-title = Your own regressions
regression-help = A regression declared here is saved with the scenario, can be chosen as the model, and joins the ranking.
regression-add = Add a regression
regression-remove = Remove
regression-default = Regression { $number }
regression-name = Name
regression-time = Fit to time
regression-ratio = Fit to output over input
regression-input = Fit to input
regression-output = Fit to output
regression-degree = Degree of time
regression-line = 1: line
regression-parabola = 2: parabola
regression-cubic = 3: cubic
regression-weighting = Weight of older snapshots
regression-uniform = The same
regression-linear = Falls evenly
regression-exponential = Falls fast
regression-window = Window
regression-window-help = Leave it empty for the query interval.

## Real histories.

study-title = A real history
study-help = See every model on a connection of your own: NiFi's status-history JSON, Prometheus's range reply, or a CSV of time and queue sizes. The file stays in this browser.
study-open = Open a history
study-unreadable = { $name } could not be read.
study-queue = Queue
study-count = Object threshold
study-size = Size threshold
study-thresholds = A history does not hold its thresholds, so these are assumed until you enter the connection's own.
study-thresholds-known = The thresholds are those of this connection, from the file or the open flow.
study-moment = Forecast made at { $time }, snapshot { $at } of { $of }

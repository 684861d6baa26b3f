## A figure.

figure-again = Start again
figure-name = A live figure of a NiFi flow
figure-score-passes = The line is used: { $check }
figure-score-fails = The line is refused
figure-no-score = No line to score yet
figure-filled = The queue “{ $name }” is full.
figure-freed = The queue “{ $name }” has room again.

## What its author, or a host page, got wrong.

figure-failed = This figure cannot be shown. { $name }
figure-bad-view = There is no view “{ $text }”. Use pipes, nifi or chart.
figure-bad-until = “{ $text }” is not a time to stop at. Write it as 10 mins.
figure-bad-control = “{ $text }” is not a control of this flow. Write it as id.field or id.action.
figure-no-control = “{ $text }” cannot be a control. It takes an amount, a switch or a choice, and a range goes from less to more, as in 1..8.
figure-no-id = Nothing in the flow has the id “{ $id }”.
figure-no-field = “{ $id }” has no field “{ $field }”.
figure-no-action = There is no action “{ $action }”. Use start, stop, runOnce or empty.
figure-wrong-action = The action “{ $action }” does not apply to “{ $id }”.
figure-no-queue = A chart needs a queue, and this flow has none.

## Building one.

figure-view-pipes = Pipes
figure-view-nifi = NiFi’s view
figure-view-chart = Chart of the queue
figure-of = Queue
figure-first-to-fill = First to fill
figure-controls = Controls for the reader
figure-controls-of = Settings and actions of
figure-whole-flow = The whole flow
figure-until = Stop at
figure-loop = Then start again

figure-explained = Back pressure, explained
figure-explained-about = is a ten-minute read with live figures.

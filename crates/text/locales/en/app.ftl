ui-close = Close
ui-dismiss = Dismiss

view-menu = Language and appearance
view-system = Theme of the system
view-light = Light theme
view-dark = Dark theme
view-projector = Large type for a projector

play-controls = Playback
play-play = Play
play-pause = Pause
play-step = Step { $length }
play-reset = Back to the start
play-speed = Speed
play-fastest = Max
play-clock = Simulated time
play-reached = at { $speed }×
play-catching-up = working…
play-nothing-fills = No queue filled in { $span }.
play-runaway = The run is paused: the queue “{ $name }” holds more than can be simulated. Look for a split or a copy inside a loop, or give the queue a threshold.
play-show = Show it
play-engine-failed = The simulation stopped unexpectedly ({ $detail }). Your flow is not affected.
play-again = Try again

kind-PROCESSOR = Processor
kind-FUNNEL = Funnel
kind-INPUT_PORT = Input port
kind-OUTPUT_PORT = Output port
kind-connection = Connection
kind-group = Process group
kind-remote-group = Remote process group
kind-label = Label

value-empty = Enter a value.
value-not-a-number = This is not a number.
value-not-whole = Enter a whole number.
value-not-a-fraction = A share is from 0 to 1. For 30%, type 0.3 or 30%.
value-negative = It cannot be negative.
value-comma = Write decimals with a point, as in 1.5. NiFi misreads a comma.
value-size-unit = Give a unit: B, KB, MB, GB or TB.
value-period-unit = Give a unit: ms, sec, mins, hours or days.
value-not-a-choice = This is not one of the choices.
value-not-a-cron = This is not a CRON expression. It has six fields, seconds first: 0 0/5 * * * ?
value-too-small = The least is { $limit }.
value-too-large = The most is { $limit }.
value-line = Line { $limit } is not a time and a rate, or is out of order.
value-unclear-number = Line { $limit }: the mark in the number could be for decimals or for thousands. Write 1.5 or 1500.
value-no-such-field = There is no such setting.

problem-loose-relationship = Relationship “{ $name }” is neither connected nor terminated.
problem-needs-input = It needs an incoming connection.
problem-forbids-input = This type takes no incoming connection.
problem-needs-output = It needs an outgoing connection.
problem-primary-with-input = A processor with an incoming connection cannot run on the primary node only.
problem-bad-schedule = Its CRON expression cannot be read.
problem-bad-property = “{ $name }” is missing, or contradicts another property.

damage-no-root = The flow has no single root group.
damage-too-many-components = The flow has more components than the limit of 50,000.
damage-too-deep = Groups are nested inside themselves, or deeper than the limit of 100.
damage-duplicate-id = The id “{ $id }” is used twice.
damage-missing = “{ $id }” refers to “{ $other }”, which is not in the flow.
damage-bad-value = “{ $id }” has a bad value for { $field }. { $cause }
damage-script-out-of-order = The timed changes are not in order of time.

activity-held = Held by back pressure
activity-disk-full = Content disk is full
activity-waiting-for-thread = Waiting for a thread
activity-working = Working
activity-penalized = Input is penalized
activity-throttled = Throttling
activity-binning = Filling bins
activity-waiting-for-signal = Waiting for a signal
activity-gated = Held by its group
activity-yielded = Yielded
activity-waiting-for-schedule = Waiting for its schedule
activity-starved = Nothing to do
activity-stopped = Stopped
activity-invalid = Invalid
activity-disabled = Disabled
activity-not-primary = Not the primary node

origin-assumed = assumed
origin-imported = imported
origin-measured = measured
origin-entered = entered

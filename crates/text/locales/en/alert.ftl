field-alertPercent = Alert at this percentage
help-alertPercent = The alert’s condition holds while nifi_percent_used_count is at least this.
field-alertHorizon = Alert if full within
help-alertHorizon = It also holds while nifi_time_to_count_backpressure_prediction is less than this. With 0 sec the forecast is not used.
field-alertPending = Hold before paging (for)
help-alertPending = How long the condition must hold without a break before the alert fires.

gauge-pages = Pages sent
gauge-warning = Warning before back pressure

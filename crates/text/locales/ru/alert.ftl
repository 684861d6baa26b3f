field-alertPercent = Тревога при заполнении, %
help-alertPercent = Условие тревоги выполнено, пока nifi_percent_used_count не меньше этого значения.
field-alertHorizon = Тревога, если до порога меньше
help-alertHorizon = Оно выполнено и тогда, когда nifi_time_to_count_backpressure_prediction меньше этого времени. При 0 sec прогноз не учитывается.
field-alertPending = Выдержка перед вызовом (for)
help-alertPending = Сколько времени условие должно выполняться без перерыва, чтобы тревога сработала.

gauge-pages = Вызовов дежурного
gauge-warning = Запас до обратного давления

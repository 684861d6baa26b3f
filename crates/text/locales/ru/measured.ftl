field-patternOffset = Начало внутри периода
help-patternOffset = Какая часть периода уже прошла к началу прогона.
field-firstIsBad = Первый FlowFile — проблемный
help-firstIsBad = Первый взятый FlowFile всегда завершается ошибкой либо ждёт сигнала или номера, которого не будет.
field-backlogRecords = Записей в каждом
help-backlogRecords = 0, если неизвестно.

## What a reply cannot show.

measured-not-nodewise = Это ответ кластера без nodewise=true, поэтому по нему не видно, не скопилось ли всё на одном узле.
measured-not-recursive = Ответ получен без recursive=true, поэтому внутри вложенных групп ничего не измерено.
measured-young = Поток проработал всего около { $age }, и скорости рассчитаны за это время. Повторите слепок через пять минут.
measured-by-names = Ни id в ответе, ни имя его группы не совпадают с этим потоком. Ответ сопоставлен только по именам компонентов: проверьте, тот ли он.
measured-not-reproduced = Здесь прогон расходится с измерениями NiFi больше чем на пятую часть, и полагаться на него не стоит:
measured-apart = { $measured } в NiFi, { $simulated } в прогоне

## What each capture gave.

measured-captures = Слепки
measured-time = Время в NiFi
measured-gave = Что в нём было
measured-settings = Что с тех пор изменено в NiFi
measured-same-settings = Ничего
measured-status = Статус
measured-history = история за { $span }
measured-nodes = { $count ->
    [one] { $count } узел
    [few] { $count } узла
   *[other] { $count } узлов
}
measured-threads = { $count ->
    [one] { $count } поток выполнения
    [few] { $count } потока выполнения
   *[other] { $count } потоков выполнения
}
measured-cores = { $count ->
    [one] { $count } ядро
    [few] { $count } ядра
   *[other] { $count } ядер
}
measured-bulletins = бюллетени

## What was learnt.

measured-learnt = Что удалось узнать
measured-fact = Что показывают слепки
measured-hung = Занимает поток выполнения и не завершил ни одной задачи, поэтому стоит и в прогоне.
measured-rolls-back = Его задачи завершаются, ничего не забрав, поэтому он стоит и в прогоне.
measured-releases-nothing = Возвращает в очередь всё, что берёт; так же он ведёт себя и в прогоне.
measured-ramp = Нагрузка растёт: сейчас { $rate }, а через { $period } будет { $peak }, если рост продолжится. До этого значения она растёт и в прогоне.
measured-wave = Нагрузка колеблется от { $rate } до { $peak } с периодом { $period }. В прогоне это продолжается.
measured-bursts = Нагрузка — { $rate }, с пиками { $peak } длиной { $length } и периодом { $period }. В прогоне это продолжается.
measured-one-peak = Нагрузка — { $rate }, и был один пик: { $peak } длиной { $length }. В прогоне предполагается, что он повторяется с периодом { $period }; проверить это поможет более длинная история.
measured-calls = { $count ->
    [1] Наблюдался только один вызов за раз. Обслуживается ли одновременно больше, неизвестно.
   *[other] Одновременных вызовов наблюдалось { $count }, признаков предела нет.
}
measured-ceiling = Предел одновременных вызовов у внешней системы — { $count }. Остальные задачи только ждали.
measured-one-size = По слепкам не видно, сколько времени займут FlowFile другого размера.
measured-records = Тратит { $each } на FlowFile и { $more } на каждую запись.
measured-bytes = Тратит { $each } на FlowFile и { $more } на каждый мегабайт.
measured-values = Пакеты так малы, как если бы число значений атрибута корреляции было около { $count }.

pipes-view = Вид
pipes-view-pipes = Трубы
pipes-view-nifi = NiFi
pipes-excerpt = Это часть большого потока. Выберите блок с краю, чтобы увидеть, что дальше.

pipes-of = из { $limit }
pipes-named = «{ $name }»
pipes-queued = в очереди
pipes-flowfiles = { $count } FlowFile
pipes-fullest-node = на самом полном узле
pipes-in-all = на одном узле; всего { $count }
pipes-on-node = Узел { $node }: { $count }
pipes-full = Полна: обратное давление
pipes-full-in = Прогноз: до порога { $time }
pipes-full-in-brief = До порога ≈ { $time }
pipes-in = через { $time }
pipes-no-threshold = Порога нет
pipes-filling = Растёт
pipes-draining = Убывает
pipes-in-work = { $count } в работе
pipes-binned = { $count } в корзинах
pipes-penalized = { $count } со штрафом
pipes-swapped = { $count } в свопе
pipes-mean = ср. { $rate }
pipes-rates = входит { $entering }, выходит { $leaving }

pipes-held = Приостановлен
pipes-busy = Занят на { $percent }
pipes-keeping-up = Успевает
pipes-behind = Отстаёт
pipes-mostly-idle = Почти свободен
pipes-idle = Свободен
pipes-tasks = { $count ->
    [one] { $count } задача: { $state }
    [few] { $count } задачи: { $state }
   *[other] { $count } задач: { $state }
}
pipes-arriving = поступает { $rate }
pipes-more-in = ещё { $count } вх.
pipes-more-out = ещё { $count } исх.
pipes-unshown = Не показано соединений: { $count }

pipes-lag = Ждут снаружи
pipes-no-lag = нет
pipes-empty = пуст
pipes-buffer = Буфер на { $size }
pipes-disk = Диск с содержимым
pipes-threads = Потоки
pipes-waiting = { $count ->
    [one] { $count } задача ждёт
    [few] { $count } задачи ждут
   *[other] { $count } задач ждут
}
pipes-down = Не отвечает
pipes-connections = { $count ->
    [one] { $count } соединение
    [few] { $count } соединения
   *[other] { $count } соединений
}
pipes-calls = { $count ->
    [one] { $count } вызов за раз
    [few] { $count } вызова за раз
   *[other] { $count } вызовов за раз
}

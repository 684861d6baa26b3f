## Команда headroom.

cli-cannot-open = Не удалось прочитать { $path }: { $cause }
cli-runaway = Прогон остановлен в { $time }: в очереди { $queue } FlowFile размножаются без предела.
cli-idle-change = Изменение { $field } у «{ $id }» в момент { $time } ни на что не влияет. { $cause }
cli-slow = Прогон дошёл до { $time }. В таком темпе до конца осталось примерно { $left }; остановить его можно нажатием Ctrl+C.
cli-run-title = { $name } на момент { $time }. Вход, выход и задачи даны за последние пять минут.
cli-connection = Соединение
cli-queued = В очереди
cli-of-count = Число
cli-of-size = Объём
cli-in = Вход
cli-out = Выход
cli-full = заполнена
cli-processor = Процессор
cli-tasks = Задачи/время
cli-doing = Сейчас
cli-created = Создано
cli-delivered = Доставлено
cli-discarded = Отброшено при сбое
cli-expired = Истёк срок
cli-lag = Ждёт вне NiFi
cli-lost = Потеряно вне NiFi
cli-latency = Задержка
cli-latencies = медиана { $median }, 95 % не дольше { $tail }, наибольшая { $most }
cli-assumed = Эти числа опираются на предполагаемые скорости { $count ->
        [one] { $count } компонента
        [few] { $count } компонентов
        [many] { $count } компонентов
       *[other] { $count } компонента
    }. Настоящие задаёт --status.
cli-unmatched = Не найдены в ответе о статусе и оставлены как были ({ $count }): { $ids }
cli-strangers = Есть в ответе о статусе, но не в потоке ({ $count }): { $names }

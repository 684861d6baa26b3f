inspector-title = Инспектор
inspector-flow = Весь поток
inspector-hint = Выберите процессор или очередь
inspector-several = Выбрано: { $count }
inspector-back = Ко всему потоку
inspector-status = Состояние
inspector-totals = Итоги
inspector-settings = Настройки
inspector-workload = Нагрузка

form-general = Общее
form-scheduling = Запуск (Scheduling)
form-properties = Свойства (Properties)
form-more-scheduling = Другие настройки запуска
form-relationships = Связи (Relationships)
form-workload-about = Это не настройки NiFi. Здесь описаны ваши данные и системы вокруг NiFi — для симуляции.
form-arrivals = Поступление данных
form-work = Обработка
form-routing = Маршруты и ошибки
form-outside = Вне NiFi
form-more-work = Подробнее об обработке
form-content = Содержимое
form-back-pressure = Обратное давление
form-backlog = В начале (для симуляции)
form-defaults = Для новых соединений
form-cluster = Кластер
form-nodes = Каждый узел
form-queues = Очереди в nifi.properties

act-start = Запустить
act-stop = Остановить
act-enable = Включить
act-disable = Отключить
act-once = Запустить один раз
act-more = Другие действия
act-start-all = Запустить все
act-stop-all = Остановить все
act-empty = Очистить
act-empty-all = Очистить все
act-list = Содержимое
act-incident = Инцидент
act-outage = Отказ
act-slow-down = Замедление ×{ $factor }
act-burst = Всплеск ×{ $factor }
act-schedule = В другое время…
act-recover = Восстановить

why-held = NiFi не запускает его, пока заполнена очередь
why-disk-full = Он записывает содержимое, а в хранилище нет места.
why-waiting-for-thread = Работа есть, но все потоки выполнения узла заняты.
why-working = Задача выполняется.
why-penalized = Ожидающие FlowFile нельзя читать до конца штрафа.
why-throttled = Он уже пропустил всё, что пока разрешено.
why-binning = FlowFile лежат в неготовых корзинах и по-прежнему числятся в очереди.
why-waiting-for-signal = Notify ещё не отпустил то, что здесь ждёт.
why-gated = Порт закрыт правилами группы: FlowFile Concurrency или Outbound Policy.
why-yielded = Он попросил передышку: после ошибки или не найдя данных.
why-waiting-for-schedule = Время следующего запуска (Run Schedule) ещё не пришло.
why-starved = Читать ему сейчас нечего.
why-stopped = Пока его не запустят, он ничего не берёт.
why-invalid = NiFi не запустит его, пока это не исправлено.
why-disabled = Чтобы запустить его, сначала включите.
why-not-primary = Он работает только на главном узле.

queue-full = Обратное давление включено
queue-full-why = Порог достигнут, и NiFi не запускает
queue-full-loop = Петля заполнена
queue-full-loop-why = Петля не останавливает свой процессор, но новых данных не берёт
queue-full-nodes = { $nodes ->
        [1] Очередь полна на одном узле
        [one] Очередь полна на { $nodes } узле
       *[other] Очередь полна на { $nodes } узлах
    }
queue-full-nodes-why = Обратное давление действует на каждом узле отдельно. Только там, где очередь полна, NiFi не запускает
queue-full-elsewhere-why = Обратное давление действует на каждом узле отдельно, а там, где работает источник, место есть. Поэтому NiFi по-прежнему запускает
queue-full-bypassed = Полна, и её обходят
queue-full-bypassed-why = У источника есть другая очередь для отправки, поэтому NiFi по-прежнему запускает
queue-near = Обратное давление близко
queue-near-why = { queue-open-why }
queue-open = Обратного давления нет
queue-open-why = На любом из порогов NiFi перестанет запускать
queue-unlimited = Без ограничений
queue-unlimited-why = Оба порога отключены, и очередь никогда не приостановит
queue-count = FlowFile
queue-size = Объём
queue-no-threshold = без порога
queue-fullest-node = Числа — сумма по узлам. Полосы показывают самый полный узел.
queue-began = Обратное давление включилось: { $name }{ $others ->
        [0] .
       *[other] { " " }и ещё { $others }.
    }
queue-ended = Обратное давление снято: { $name }{ $others ->
        [0] .
       *[other] { " " }и ещё { $others }.
    }

status-now = Сейчас
status-recent = Последние пять минут
status-whole-run = С начала расчёта
status-origins = Откуда взялись FlowFile
status-fates = Куда они делись
status-inside = Внутри очереди
status-outside = Вне NiFi
status-latency = От поступления до доставки
status-nodes = По узлам
status-node = Узел { $number }
status-machines = Потоки выполнения, диск и куча
status-threads = Потоки
status-threads-used = { $used } из { $all }{ $waiting ->
        [0] { "" }
       *[other] , в ожидании { $waiting }
    }
status-shares = На что уходит время
status-shares-since = За последние { $span }.
status-incident = Идёт инцидент: { $name }
status-assumed = Его показатели основаны на допущениях. Уточните их на вкладке «Нагрузка».

fact-rate = Обрабатывает FlowFile
fact-rate-in = Скорость входа
fact-rate-out = Скорость выхода
fact-in = Вход (In)
fact-out = Выход (Out)
fact-read-write = Чтение/запись
fact-tasks-time = Задачи/время
fact-threads = Занято потоков сейчас
fact-arrived = Поступило
fact-waiting = Ждёт (отставание)
fact-lost = Потеряно
fact-in-flight = Взяты, но не зафиксированы
fact-penalized = Оштрафованы
fact-swapped = Выгружены на диск
fact-balancing = Идут на другой узел
fact-peak = Максимум
fact-peak-node = Максимум на узле
fact-time-full = Была заполнена
fact-expired = Истёк срок
fact-emptied = Очищено
fact-queued = В очередях
fact-full = Полных очередей
fact-held = Приостановлено давлением
fact-running = Запущено
fact-stopped = Остановлено
fact-invalid = Настроено неверно
fact-disabled = Отключено
fact-created = Принято
fact-copied = Создано копий
fact-parts = Частей после разбиения
fact-bundles = Пакетов после слияния
fact-made = Создано с новым содержимым
fact-merged = Слито в пакеты
fact-split = Разбито на части
fact-replaced = Заменено новым содержимым
fact-sum = Всего
fact-delivered = Доставлено
fact-discarded = Отброшено как ошибки
fact-median = Медиана
fact-mean = Среднее
fact-p95 = 95-й процентиль
fact-longest = Наибольшее

list-summary = Показано { $shown } из { $queued }. Как и в NiFi, выгруженных и взятых в работу FlowFile в списке нет.
list-position = Место
list-id = FlowFile
list-urgent = { $id } (срочный)
list-size = Размер
list-age = Возраст
list-lineage = С начала цепочки
list-penalty = Остаток штрафа
list-node = Узел

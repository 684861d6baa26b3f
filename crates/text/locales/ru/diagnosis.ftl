## Диагностика. Имена приходят в кавычках, а числа — готовыми к показу.

diagnosis-title = Диагноз
diagnosis-quoted = «{ $name }»
name-numbered = { $name } №{ $number }
diagnosis-and-more = { $names } и ещё { $count }
diagnosis-error = Ошибка
diagnosis-warning = Предупреждение
diagnosis-info = Замечание
diagnosis-running = Рассчитываем поток наперёд…
diagnosis-trying-fixes = Проверяем исправления…
diagnosis-other-seeds = Проверяем с другими случайными числами…
diagnosis-adding-load = Проверяем под другой нагрузкой…
diagnosis-failed = Не удалось завершить диагностику.
diagnosis-again = Повторить
diagnosis-see = Открыть диагноз
diagnosis-empty = Добавьте несколько процессоров, и диагностика покажет, где поток застревает.
diagnosis-hidden = В этом уроке причину нужно найти самостоятельно.
diagnosis-healthy = Неполадок не найдено
diagnosis-summary = В этом потоке { $counts }
diagnosis-errors = { $count ->
        [one] { $count } неполадка
        [few] { $count } неполадки
       *[other] { $count } неполадок
    }
diagnosis-warnings = { $count ->
        [one] { $count } предупреждение
        [few] { $count } предупреждения
       *[other] { $count } предупреждений
    }
diagnosis-others = Другие выводы ({ $count })
diagnosis-unlisted = И ещё { $count }. Полный список даёт команда headroom check.
diagnosis-basis = По настройкам потока и по расчёту длиной { $ran }.
diagnosis-basis-short = По настройкам потока и по расчёту длиной { $ran }: поток слишком плотный для расчёта длиной { $length }, поэтому дальше время оценено по тренду.
diagnosis-basis-assumed = Часть скоростей — допущения. Настоящие даст слепок NiFi или ответ о статусе.
diagnosis-assumed = Вывод опирается на допущения о скоростях.
diagnosis-rate = Проходит { $has }.
diagnosis-rates = Проходит { $has }, а нужно { $needs }.
diagnosis-rates-arriving = Проходит { $has }, а поступает { $needs }.
diagnosis-spreads = Обратное давление расходится отсюда по { $count ->
        [one] { $count } очереди
       *[other] { $count } очередям
    }.
diagnosis-fills-after = Первая очередь заполняется через { $time } от начала расчёта.
diagnosis-began-after = Затор возник через { $time } от начала расчёта.
diagnosis-was-full-at-start = Затор был с самого начала.
diagnosis-full-from-start = Одна из очередей полна с самого начала.
diagnosis-fillings = Когда заполнятся очереди
diagnosis-queue = Очередь
diagnosis-full-after = Полна через
diagnosis-at-once = сразу
diagnosis-briefly = { $time }, ненадолго
diagnosis-fillings-help = От начала расчёта{ $count ->
        [1] { "" }
       *[other] , по { $count } наборам случайных чисел
    }.
diagnosis-fillings-projected = ≈ — оценка по тренду за пределами расчёта.
diagnosis-in-some-seeds = { $time } (в { $some } из { $all } расчётов)
diagnosis-headroom = Запас
diagnosis-headroom-at-least = Поток выдержит нагрузку не меньше ×{ $times } от нынешней.
diagnosis-headroom-times = Поток выдержит нагрузку примерно ×{ $times } от нынешней. Дальше не справится { $name }.
diagnosis-headroom-percent = Поток выдержит нагрузку примерно на { $percent } выше. Дальше не справится { $name }.
diagnosis-headroom-none = Поток едва успевает. При любом росте нагрузки не справится { $name }.
diagnosis-headroom-short = Поток справляется лишь примерно с { $percent } нагрузки. Предел задаёт { $name }.
diagnosis-headroom-never = { $name } не справляется даже с сотой долей нагрузки.

## Исправления

fix-tried = Проверенные исправления
fix-apply = Попробовать
fix-applied = Применено с текущего момента. Расчёт без исправления остаётся на графиках пунктиром.
fix-applied-from-start = Применено с самого начала. Расчёт без исправления остаётся на графиках пунктиром.
fix-applied-later = Применено с момента { $time }: раньше его отменила бы запись на шкале времени.
fix-unset = не задано
fix-start = Запустите { $name }.
fix-enable = Включите и запустите { $name }.
fix-terminate = У { $name } включите автоматическое завершение для { $relationships }.
fix-set = У { $name } задайте: { $changes }.
fix-change = { $field } — { $to } (сейчас { $from })
fix-set-global = Задайте: { $changes }.
fix-cures = { $works }: затора больше нет.
fix-cures-after = { $works }: обратное давление снимается за { $time }, даже со всем, что накопится к концу расчёта.
fix-cures-slowly = { $works }: поток успевает, и накопленное разбирается.
fix-moves = { $removes }. Дальше предел задаёт { $name }.
fix-moves-threads = { $removes }. Дальше не хватает потоков выполнения.
fix-buys-time = Лишь даёт отсрочку: очередь заполнится на { $time } позже.
fix-no-help = Затор не устраняет.
fix-stems-loss = { $works }: сообщения не теряются.
fix-still-lost = Этого мало. Всё равно теряется сообщений: { $count }.
fix-in-memory = Буфер хранится в памяти, и при перезапуске NiFi его содержимое пропадёт.
fix-rates = Скорость растёт с { $before } до { $after }.
fix-can-recur = Если сбоев будет больше, цикл заблокируется снова.
fix-node = Верните узлу { $node } быстродействие остальных.
fix-discards = Часть FlowFile при этом выбрасывается.
fix-no-limit = Без порога долгий сбой может заполнить диск.

## Выводы из расчёта

finding-runaway-title = После { $name } FlowFile множатся без предела
finding-runaway = Очередь { $queue } выросла больше, чем можно смоделировать, и расчёт остановлен. Ищите разбиение или копирование внутри цикла.
finding-locked-title = Цикл через { $name } блокируется
finding-locked = Все очереди цикла { $names } заполняются, каждый шаг ждёт следующего, и ни один больше не запускается. NiFi освобождает от обратного давления только петли на себя и такой блокировки не замечает.
finding-batch-deadlock-title = Группа никогда не выпустит пакет через { $name }
finding-batch-deadlock = В режиме Batch Output порт ждёт, пока перед ним соберётся весь пакет. Очередь { $queue } заполняется раньше и не пускает остальное.
finding-merge-stalled-title = { $name } ждёт корзину, которая не наполнится
finding-merge-stalled = FlowFile в корзине по-прежнему числятся в очереди { $queue }. Она заполняется раньше, чем готова корзина, новые данные не приходят, а Max Bin Age, который закрыл бы корзину, не задан.
finding-stopped-title = Шаг { $name } остановлен
finding-stopped = Он ничего не читает, а очередь { $queue } продолжает принимать FlowFile.
finding-disabled-title = Шаг { $name } отключён
finding-disabled = Он ничего не читает, а очередь { $queue } продолжает принимать FlowFile.
finding-invalid-title = Шаг { $name } настроен неверно
finding-invalid = Он не может работать, а очередь { $queue } продолжает принимать FlowFile.
finding-dead-end-title = { $name } — тупик
finding-dead-end = Выхода нет, поэтому FlowFile остаются в очереди { $queue }, а когда она заполнится, встанет и шаг перед ней. Соедините тупик с чем-нибудь или завершайте связь автоматически.
finding-disk-full-title = Диск с содержимым заполняется
finding-disk-full = Содержимое очередей занимает все { $hasSize } и блокирует { $others }, причём красных очередей может и не быть. Уменьшите порог по размеру там, где данные входят в поток.
finding-threads-title = Не хватает потоков выполнения
finding-threads = Все задачи делят один пул. Для { $others } работа есть, а свободного потока выполнения нет.
finding-slow-node-title = Узел { $node } не успевает на шаге { $name }
finding-slow-node = Остальные узлы простаивают, а этот продолжает получать свою долю: NiFi не пропускает отстающий узел.
finding-slow-work-title = Шаг { $name } слишком медленный
finding-slow-work = Он работает без перерыва и всё равно отстаёт.
finding-short-of-room-title = Очередь перед { $name } слишком мала
finding-short-of-room = Очередь { $queue } то сдерживает предыдущий шаг, то пустеет, и шаги работают поочерёдно. FlowFile в работе по-прежнему числится в очереди.
finding-slow-schedule-title = Шаг { $name } запускается слишком редко
finding-slow-schedule = Большую часть времени он ждёт расписания (Run Schedule), а FlowFile копятся.
finding-yielding-title = Шаг { $name } всё время берёт паузу (yield)
finding-yielding = Каждая пауза останавливает все его задачи на Yield Duration, а FlowFile копятся.
finding-uneven-load-title = Шаг { $name } не успевает на узле { $node }
finding-uneven-load = Этот узел получает больше своей доли FlowFile и отстаёт, пока другие простаивают.
finding-slow-source-title = Источник { $name } читает слишком медленно
finding-slow-source = Его ничто не сдерживает, но данные снаружи NiFi копятся быстрее, чем он читает.
finding-retrying-title = Шаг { $name } повторяет попытки без конца
finding-retrying = FlowFile ходят по его петле и копятся в ней. Полная петля не останавливает процессор, но не пускает новые данные. Устраните сбой или ограничьте число повторов.
finding-penalized-title = Очередь перед { $name } оштрафована
finding-penalized = Процессор запущен, но всё, что его ждёт, отбывает штраф. Устраните сбой или сократите Penalty Duration.
finding-no-signal-title = Шаг { $name } не дождётся сигнала
finding-no-signal = Он держит FlowFile, пока их не отпустит Notify, а этого не происходит.
finding-merge-waits-title = Шаг { $name } держит свою очередь полной
finding-merge-waits = FlowFile в корзине по-прежнему числятся в очереди { $queue }. Она заполняется раньше корзины, поэтому предыдущий шаг ждёт, а пакеты выходят меньше или позже задуманного.
finding-group-gate-title = Группа { $name } впускает слишком мало за раз
finding-group-gate = Её FlowFile Concurrency держит порт { $last } закрытым, пока группа не опустеет, сколько бы задач ни было у её процессоров.
finding-under-rate-title = { $name } пропускает лишь { $hasShare } заданной скорости
finding-under-rate = При коротком Time Duration пауза (yield) часто кончается за миг до того, как можно пропустить ещё, и ограничитель ждёт ещё одну целую паузу.
finding-lost-title = Перед { $last } теряются данные
finding-lost = Приёмник не может приостановить отправителей. Его буфер переполнился, потеряно сообщений: { $has }.{ $count ->
        [1] { "" }
       *[other] { " " }Его сдерживало обратное давление от { $name }.
    }
finding-expired-title = FlowFile истекают раньше, чем их прочтёт { $name }
finding-expired = Пережили срок FlowFile Expiration своей очереди и удалены: { $has }.
finding-discarded-title = Шаг { $name } выбрасывает всё, что не удалось обработать
finding-discarded = У { $names } сбои завершаются автоматически, и так пропало FlowFile: { $has }. Ни в одной очереди этого не видно. Подключите эту связь или включите для неё повторы.
finding-throttle-title = { $name } ограничивает скорость, как и задано
finding-throttle = Очередь перед ограничителем — так и задумано. Избыток он не убирает: тот ждёт в очереди, а затем выше по потоку.
finding-waits-title = { $name } держит FlowFile до сигнала
finding-waits = Очередь перед ним полна намеренно и движется по мере прихода сигналов.
finding-draining-title = Накопленное разбирается через { $name }
finding-draining = Это не неполадка.
finding-passing-title = Временный затор перед { $name }
finding-passing = Очередь { $queue } была полна в общей сложности { $hasTime }, затем поток наверстал.
finding-recurring-title = Перед { $name } то и дело включается обратное давление
finding-recurring = Очередь { $queue } заполнялась снова и снова, в общей сложности { $hasTime } и до конца расчёта. В целом поток успевает.

## Выводы из файла

finding-flood-title = { $name } заливает поток
finding-flood = При Run Schedule 0 sec { $names } { $count ->
        [1] создаёт
       *[other] создают
    } FlowFile так быстро, как позволяет машина, и предел ставит только обратное давление.
finding-merge-count-title = { $name } ждёт больше, чем вмещает очередь
finding-merge-count = Корзине нужно { $needs } FlowFile, но они по-прежнему числятся в очереди, а она полна уже при { $has }. Без Max Bin Age корзина не закроется никогда.
finding-merge-size-title = { $name } ждёт больше, чем вмещает очередь
finding-merge-size = Корзине нужно { $needsSize }, но её FlowFile по-прежнему числятся в очереди, а она полна уже при { $hasSize }. Без Max Bin Age корзина не закроется никогда.
finding-merge-records-title = { $name } может ждать больше, чем вмещает очередь
finding-merge-records = Корзине нужно записей: { $needs }, а очередь полна при { $has } FlowFile, считая лежащие в корзинах. Если записей в каждом мало, без Max Bin Age корзина не закроется.
finding-merge-bins-title = Неполные корзины могут остановить { $name }
finding-merge-bins = Его корзины вмещают { $needs } FlowFile, оставаясь неготовыми, а очередь полна при { $has }. Без Max Bin Age ни одна корзина тогда не закроется.
finding-loop-title = Цикл через { $name } может заблокироваться
finding-loop = Если заполнятся все очереди цикла { $names }, например при долгом сбое, ни один его шаг больше не запустится, даже после сбоя. Используйте встроенные повторы или петлю на себя либо отключите пороги очереди { $back }, ведущей назад.
finding-split-title = { $name } переполняет свою очередь
finding-split = Число частей одного FlowFile — около { $needs }, и все они разом попадают в очередь с порогом { $has }. Порог проверяется только перед задачей. Разбивайте в два этапа.
finding-split-unknown-title = Большой файл переполнит очередь после { $name }
finding-split-unknown = У { $names } все части одного FlowFile попадают в очередь разом, каким бы ни был порог. Если записей в файле бывает больше порога, разбивайте в два этапа.
finding-dead-ends-title = { $count ->
        [1] { $name } — тупик
       *[other] Тупиков: { $count }
    }
finding-dead-ends = В этом расчёте до { $names } ничего не дошло. Всё, что дойдёт, там и останется, а полная очередь остановит предыдущий шаг по всем его связям. Задайте FlowFile Expiration или добавьте выход.
finding-unlimited-title = { $count ->
        [1] У очереди нет предела
       *[other] Очередей без предела: { $count }
    }
finding-unlimited = Оба порога отключены в { $names }. Обратное давление там не сработает, и очередь может расти, пока не заполнит диск.
finding-disk-title = Пороги по размеру в сумме больше диска
finding-disk = Очереди вместе могут занять { $needsSize }, а на диске с содержимым { $hasSize }. NiFi пороги не складывает, поэтому диск может заполниться раньше, чем сработает обратное давление.
finding-disk-unknown-title = Пороги по размеру в сумме дают { $needsSize }
finding-disk-unknown = Это на каждый узел, и NiFi их не складывает. Укажите в настройках размер диска с содержимым, чтобы узнать, заполнится ли он.
finding-sources-stopped-title = Все источники остановлены
finding-sources-stopped = Новые данные не поступают, поэтому прогон показывает только судьбу того, что уже в очередях. Чтобы оценить поток под нагрузкой, запустите { $names }.
finding-nothing-runs-title = Ничего не запущено
finding-nothing-runs = Все процессоры остановлены или отключены, и расчёт ничего не показывает. Запустите их, чтобы увидеть поведение потока.

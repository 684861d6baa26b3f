## Fields

field-stateless = Движок Stateless
help-stateless = Одна задача проводит FlowFile через всю группу одной транзакцией. Расписания, задачи и пороги внутри не действуют.
field-maxConcurrentTasks = Одновременных задач группы
help-maxConcurrentTasks = Сколько транзакций идёт сразу на каждом узле. Если в группе есть процессор с одной задачей или только для главного узла, то одна.
field-statelessFlowTimeout = Тайм-аут транзакции
help-statelessFlowTimeout = Более долгая транзакция откатывается, а её FlowFile получает штраф на 30 секунд.
field-partitioningAttribute = Атрибут
help-partitioningAttribute = FlowFile с одинаковым значением попадают на один узел.
field-fragmentCount = Задаёт fragment.count
help-fragmentCount = Столько частей будет ждать Defragment. 0 — не менять.
field-fragmentIdentifier = Задаёт fragment.identifier
help-fragmentIdentifier = FlowFile с одинаковым значением сливаются вместе.
field-signalIdentifier = Идентификатор сигнала
help-signalIdentifier = Сигнал отпускает только FlowFile с тем же значением. Части разбиения подают сигнал своему оригиналу.
field-numbered = Нумеруются при создании или разбиении
help-numbered = Иначе считается, что FlowFile приходят по порядку.
field-gapShare = Доля пропущенных номеров
help-gapShare = От 0 до 1. Всё, что идёт после пропущенного номера, ждёт, пока не истечёт Wait Timeout.

help-Protocol = При полном буфере UDP теряет сообщения, а TCP задерживает отправителя.
help-OutputBatch = Если больше 0, результаты не получают fragment.count, и Defragment не может их собрать.
help-WaitPenalty = Как долго он пропускает сигнал, который ничего не отпустил. Без этого первый FlowFile может задержать все остальные.
help-Releasable = Сколько FlowFile проходит каждый раз, когда набрано нужное число. 0 — проходят все, и счёт сохраняется.
help-SignalDelta = Сколько каждый FlowFile прибавляет к своему сигналу. 0 сбрасывает счёт.
help-JoinTimeout = FlowFile, не дождавшийся пары за это время, уходит в «timeout».
help-OrderTimeout = По истечении этого времени FlowFile обгоняет пропущенные номера.

choice-constant = Одно значение на всех
choice-group = Атрибут группировки
choice-flowFile = Своё значение у каждого FlowFile
choice-split = Своё значение у каждого разбиения

editor-stateless-gone = Её компоненты больше не выполняются одной транзакцией Stateless.
editor-role-join = Соединяет FlowFile с его обогащением
editor-role-order = Задерживает FlowFile, пока не придёт их черёд

omission-matching = Фрагменты и обогащения сливаются в порядке поступления, а EnforceOrder ничего не задерживает.

## The inspector

status-bins = Корзины
status-signals = Сигналы
status-order = Порядок
status-transactions = Транзакции его группы Stateless
fact-refused = Отклонено с кодом 503
fact-bins-open = Открыто сейчас
fact-bins-flowfiles = FlowFile в них
fact-bins-full = Закрыто полными
fact-bins-minimum = Закрыто по минимуму
fact-bins-age = Закрыто по возрасту
fact-bins-evicted = Вытеснено: мало корзин
fact-bins-unfinished = Из них не собрано
fact-bins-closed = { $bins }, по { $each }
fact-wait-holding = Ждут сейчас
fact-wait-signalled = Сигнал есть, но в очереди
fact-wait-released = Отпущено
fact-wait-expired = Не дождались
fact-order-in-order = Прошло по порядку
fact-order-overtook = Обогнали пропущенный номер
fact-order-skipped = Опоздали
fact-order-waits = Отправок в wait
fact-transactions-committed = Зафиксировано
fact-transactions-timed-out = Прервано по тайм-ауту
fact-transactions-failed = Прервано ошибкой
fact-transacted = Копии для транзакций Stateless
fact-rolled-back = Отброшено при откате

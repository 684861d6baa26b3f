ui-close = Закрыть
ui-dismiss = Скрыть

view-menu = Язык и оформление
view-system = Тема как в системе
view-light = Светлая тема
view-dark = Тёмная тема
view-projector = Крупный шрифт для проектора

play-controls = Воспроизведение
play-play = Воспроизвести
play-pause = Пауза
play-step = Шаг { $length }
play-reset = В начало
play-speed = Скорость
play-fastest = Макс.
play-clock = Модельное время
play-reached = скорость { $speed }×
play-catching-up = идёт расчёт…
play-nothing-fills = За { $span } не заполнилась ни одна очередь.
play-runaway = Расчёт приостановлен: в очереди «{ $name }» больше данных, чем можно смоделировать. Проверьте, нет ли в цикле разбиения или копирования, или задайте очереди порог.
play-show = Показать
play-engine-failed = Симуляция неожиданно остановилась ({ $detail }). Ваш поток не пострадал.
play-again = Повторить

kind-PROCESSOR = Процессор
kind-FUNNEL = Воронка
kind-INPUT_PORT = Входной порт
kind-OUTPUT_PORT = Выходной порт
kind-connection = Соединение
kind-group = Группа процессов
kind-remote-group = Удалённая группа процессов
kind-label = Надпись

value-empty = Введите значение.
value-not-a-number = Это не число.
value-not-whole = Нужно целое число.
value-not-a-fraction = Доля — число от 0 до 1. Для 30 % введите 0.3 или 30%.
value-negative = Значение не может быть отрицательным.
value-comma = Дробную часть отделяйте точкой: 1.5. Запятую NiFi прочтёт неверно.
value-size-unit = Укажите единицу латиницей: B, KB, MB, GB или TB.
value-period-unit = Укажите единицу латиницей: ms, sec, mins, hours или days.
value-not-a-choice = Такого варианта нет.
value-not-a-cron = Это не выражение CRON. В нём шесть полей, первое — секунды: 0 0/5 * * * ?
value-too-small = Наименьшее значение — { $limit }.
value-too-large = Наибольшее значение — { $limit }.
value-line = В строке { $limit } должны быть время и скорость, по возрастанию времени.
value-unclear-number = Строка { $limit }: знак в числе может отделять и дробную часть, и тысячи. Запишите 1.5 или 1500.
value-no-such-field = Такой настройки нет.

problem-loose-relationship = Связь «{ $name }» не подключена и не завершается автоматически.
problem-needs-input = Нужно входящее соединение.
problem-forbids-input = У этого типа не может быть входящих соединений.
problem-needs-output = Нужно исходящее соединение.
problem-primary-with-input = Процессор с входящим соединением нельзя запускать только на главном узле.
problem-bad-schedule = Не удаётся прочитать выражение CRON.
problem-bad-property = Свойство «{ $name }» не задано или противоречит другому.

damage-no-root = У потока нет единственной корневой группы.
damage-too-many-components = Компонентов в потоке больше предела в 50 000.
damage-too-deep = Группы вложены сами в себя или глубже предела в 100 уровней.
damage-duplicate-id = Идентификатор «{ $id }» встречается дважды.
damage-missing = «{ $id }» ссылается на «{ $other }», которого нет в потоке.
damage-bad-value = У «{ $id }» неверное значение { $field }. { $cause }
damage-script-out-of-order = Изменения в сценарии идут не по порядку времени.

activity-held = Приостановлен обратным давлением
activity-disk-full = Диск с содержимым заполнен
activity-waiting-for-thread = Ждёт свободный поток
activity-working = Работает
activity-penalized = На входе штраф
activity-throttled = Ограничивает скорость
activity-binning = Наполняет корзины
activity-waiting-for-signal = Ждёт сигнала
activity-gated = Приостановлен правилами группы
activity-yielded = Взял паузу (yield)
activity-waiting-for-schedule = Ждёт расписания
activity-starved = Нечего обрабатывать
activity-stopped = Остановлен
activity-invalid = Настроен неверно
activity-disabled = Отключён
activity-not-primary = Узел не главный

origin-assumed = допущение
origin-imported = из файла
origin-measured = измерено
origin-entered = введено

scenario-untitled = Новый поток
scenario-missing = Не удалось загрузить сценарий «{ $name }».

# "-full-2" is the caption while two queues are full and hold their sources.
scenario-slow-database = Медленная база данных
scenario-slow-database-about = Каждую секунду приходит 50 FlowFile, а база принимает 33. Очередь растёт. Чтобы увидеть прогноз, наведите указатель на её полосу или коснитесь её.
scenario-slow-database-full-1 = Очередь полна, и NiFi приостанавливает процессор перед ней. Это обратное давление. Растёт предыдущая очередь, а прогноз NiFi этого не видит.
scenario-slow-database-full-2 = Давление дошло до Kafka. Выберите «Запись в базу» и задайте в настройках 2 параллельные задачи.

scenario-locked-loop = Цикл, который встаёт намертво
scenario-locked-loop-about = База недоступна пять минут, и ошибки ходят по циклу повторов. Оживёт ли поток, когда она вернётся?
scenario-locked-loop-full-1 = Одна очередь цикла полна, поэтому «Повтор позже» приостановлен, и растёт вторая.
scenario-locked-loop-full-2 = Обе очереди цикла полны. Процессоры ждут друг друга даже после того, как в 00:07:00 база вернулась.

scenario-starved-merge = Слияние, которого не будет
scenario-starved-merge-about = Слияние ждёт 15 000 FlowFile, а его очередь пускает только 10 000.
scenario-starved-merge-full-1 = FlowFile в корзине числятся в очереди, поэтому новые не придут. Освободить их может Max Bin Age.

scenario-slow-node = Один медленный узел
scenario-slow-node-about = Три узла получают данные по кругу, и третий — медленный. Выберите первую очередь: у каждого узла своя полоса.
scenario-slow-node-full-1 = Round robin не пропускает медленный узел, и весь кластер замедляется до его темпа.

scenario-lag-and-loss = Отставание и потери вне NiFi
scenario-lag-and-loss-about = База недоступна со 2-й по 10-ю минуту. Kafka хранит то, что NiFi не может принять, а приёмник UDP это теряет.

scenario-throttle = Ограничитель скорости
scenario-throttle-about = ControlRate выпускает 600 в минуту, причём разом, а приходит 900.
scenario-throttle-full-1 = Полная очередь перед ограничителем — не сбой: так предел доходит до источника.

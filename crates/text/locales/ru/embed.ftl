embed-needs-site = Для встраивания нужен веб-адрес. Сохраните поток и откройте его в копии Headroom, доступной по HTTP.
embed-preview = Предпросмотр встроенного симулятора

embed-language = Язык
embed-theme = Тема
embed-automatic = Авто
embed-light = Светлая
embed-dark = Тёмная
embed-speed = Скорость
embed-height = Высота
embed-pixels = { $n } пикс.
embed-autoplay = Запускать сразу
embed-start = Начинать с { $time }
embed-locked = Запретить изменения
embed-projector = Крупный шрифт для проектора
embed-panels = Панели
embed-panel-header = Верхняя панель
embed-panel-controls = Кнопки воспроизведения
embed-panel-timeline = Шкала времени
embed-panel-inspector = Инспектор

embed-form = Код для вставки
embed-form-iframe = Фрейм: для сайта, слайдов, вики или LMS
embed-form-element = Элемент: с вызовами и событиями для скрипта
embed-form-jupyter = Jupyter: для ячейки с кодом
embed-code = Код для встраивания
embed-holds = Названия, подписи и настройки потока получит каждый, кто увидит встроенный симулятор.
embed-local = Этот адрес работает только на вашем компьютере. Опубликуйте сайт или возьмите файл.
embed-too-large = Длина адреса для этого потока в символах: { $length }. Для фрейма это слишком много, возьмите файл.

embed-files = Файлы, которым не нужен сервер
embed-files-about = В каждом есть Headroom, этот поток и выбранные параметры. Пакет SCORM передаёт в LMS прогресс и оценку.
embed-html = Один HTML-файл
embed-scorm = Пакет SCORM 1.2
embed-exporting = Файл готовится…
embed-export-failed = Не удалось создать файл: { $detail }

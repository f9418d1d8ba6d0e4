# The texts of entries in the table of actions. handlers/core/entry.py says what each is for.

about-pair = Установить и подключить компьютер
example-pair = подключить

about-pair-windows = Строка для Windows
example-pair-windows = подключить windows

about-devices = Ваши компьютеры
example-devices = устройства

about-devices-revoke = Отключить компьютер по его номеру
example-devices-revoke = устройства удалить 1

about-uninstall = Как удалить программу с компьютера
example-uninstall = деинсталляция

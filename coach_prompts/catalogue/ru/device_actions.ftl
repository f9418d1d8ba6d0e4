# The texts of entries in the table of actions. handlers/core/entry.py says what each is for.

about-pair = Установить и подключить компьютер
example-pair = подключить

about-devices = Ваши компьютеры
example-devices = устройства удалить 1

## Secrets

secret-private_key = закрытый ключ
secret-anthropic_key = ключ Anthropic
secret-openai_key = ключ OpenAI
secret-github_token = токен GitHub
secret-gitlab_token = токен GitLab
secret-aws_key = ключ AWS
secret-google_key = ключ Google
secret-azure_key = ключ Azure
secret-slack_token = токен Slack
secret-telegram_token = токен бота Telegram
secret-discord_token = токен Discord
secret-stripe_key = ключ Stripe
secret-npm_token = токен npm
secret-pypi_token = токен PyPI
secret-docker_token = токен Docker
secret-huggingface_token = токен Hugging Face
secret-sendgrid_key = ключ SendGrid
secret-twilio_key = ключ Twilio
secret-shopify_token = токен Shopify
secret-digitalocean_token = токен DigitalOcean
secret-cloudflare_token = токен Cloudflare
secret-atlassian_token = токен Atlassian
secret-supabase_key = ключ Supabase
secret-vault_token = токен Vault
secret-yandex_token = токен Яндекса
secret-jwt = подписанный токен (JWT)
secret-webhook = адрес вебхука
secret-api_key = API-ключ
secret-password = пароль
secret-cookie = сессионный cookie
secret-token = токен доступа
secret-secret = секрет

## Personal data

secret-email = адрес электронной почты
secret-phone = номер телефона
secret-card = номер карты
secret-iban = банковский счёт
secret-id_number = номер документа
secret-ip = IP-адрес
secret-address = почтовый адрес
secret-birth_date = дата рождения
secret-user = имя пользователя
secret-name = имя человека
secret-term = скрытое вами слово

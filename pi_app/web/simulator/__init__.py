"""The page of `parlour play`, which shows every emulated pod."""

CREATE TABLE `entries` (
	`row` integer PRIMARY KEY NOT NULL,
	`run_id` text NOT NULL,
	`id` text NOT NULL,
	`position` integer NOT NULL,
	`kind` text NOT NULL,
	`status` text,
	`entry` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `entries_of_run` ON `entries` (`run_id`,`position`);--> statement-breakpoint
CREATE TABLE `memos` (
	`key` text PRIMARY KEY NOT NULL,
	`signature` text NOT NULL,
	`value` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `runs` (
	`id` text PRIMARY KEY NOT NULL,
	`basis` text NOT NULL,
	`probes` text NOT NULL,
	`valid_until` integer,
	`stamp` text NOT NULL,
	`scopes` text NOT NULL,
	`run` text NOT NULL,
	`standing` text NOT NULL
);

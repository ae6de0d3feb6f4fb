CREATE TABLE `marks` (
	`key` text PRIMARY KEY NOT NULL,
	`run_id` text NOT NULL,
	`at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `records` (
	`file` text PRIMARY KEY NOT NULL,
	`root` text NOT NULL,
	`path` text NOT NULL,
	`run_id` text NOT NULL,
	`repository` text,
	`blob` text NOT NULL,
	`tracked` integer NOT NULL,
	`branch` text
);
--> statement-breakpoint
CREATE TABLE `revisions` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`file` text NOT NULL,
	`blob` text NOT NULL,
	`text` text NOT NULL,
	`extends` integer,
	`modified_at` text NOT NULL,
	`read_at` integer NOT NULL,
	`branch` text,
	`tracked` integer NOT NULL,
	`state_id` text
);
--> statement-breakpoint
CREATE INDEX `revisions_of_file` ON `revisions` (`file`);--> statement-breakpoint
CREATE TABLE `states` (
	`id` text PRIMARY KEY NOT NULL,
	`run_id` text NOT NULL,
	`state` text NOT NULL
);

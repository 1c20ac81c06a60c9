package dev.stemcall.cli.command;

"""The rule that the other modules here add to."""

from pyrules.engine import Rule

rule = Rule("N8")

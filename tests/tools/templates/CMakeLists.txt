# scripts/check-install.sh builds each new project against the installed package.
manx_add_tests(templates PROGRAMS manx-tool template-blank template-fps template-third-person template-rpg template-retro)

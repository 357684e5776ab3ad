#include "cli/manual/manual.h"
#include "cli/manual/parts.h"

/* The script is a table from what was typed to what may follow, and one look-up in it.
 * Where it offers nothing, PowerShell completes file names. */

static void put_choices(struct sm_buffer *out, const struct sm_command *command,
                        const struct sm_option *option)
{
    for (int by_letter = 0; by_letter <= !!option->letter; by_letter++) {
        if (by_letter)
            sm_buffer_printf(out, "        '%s -%c' = '", command->name, option->letter);
        else
            sm_buffer_printf(out, "        '%s --%s' = '", command->name, option->name);
        sm_manual_choices(out, option, "', '");
        sm_buffer_puts(out, "'\n");
    }
}

static void put_command(struct sm_buffer *out, const struct sm_command *command)
{
    const struct sm_option *option;
    sm_buffer_printf(out, "        '%s' = ", command->name);
    for (size_t i = 0; (option = sm_command_option(command, i)); i++)
        sm_buffer_printf(out, "'--%s', ", option->name);
    sm_buffer_puts(out, "'--help'\n");
    for (size_t i = 0; (option = sm_command_option(command, i)); i++)
        if (option->kind == SM_OPTION_CHOICE)
            put_choices(out, command, option);
}

void sm_manual_powershell(struct sm_buffer *out)
{
    sm_buffer_puts(out, "# PowerShell completion for silkmeter\n"
                        "Register-ArgumentCompleter -Native -CommandName silkmeter, silkmeter.exe "
                        "-ScriptBlock {\n"
                        "    param($current, $line, $cursor)\n"
                        "    $after = @{\n"
                        "        'silkmeter' = ");
    for (const struct sm_command *const *command = sm_commands; *command; command++)
        sm_buffer_printf(out, "'%s', ", (*command)->name);
    sm_buffer_puts(out, "'--help', '--version'\n");
    for (const struct sm_command *const *command = sm_commands; *command; command++)
        put_command(out, *command);
    sm_buffer_puts(out,
                   "    }\n"
                   "    $typed = @($line.CommandElements | Where-Object { $_.Extent.EndOffset -lt "
                   "$cursor } |\n"
                   "        ForEach-Object { $_.Extent.Text })\n"
                   "    $key = if ($typed.Count -le 1) { 'silkmeter' }\n"
                   "        elseif ($current.StartsWith('-')) { $typed[1] }\n"
                   "        else { $typed[1] + ' ' + $typed[-1] }\n"
                   "    $after[$key] | Where-Object { $_ -and $_.StartsWith($current) } |\n"
                   "        ForEach-Object { [Management.Automation.CompletionResult]::new($_) }\n"
                   "}\n");
}

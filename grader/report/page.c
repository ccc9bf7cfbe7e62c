#include "report/page.h"

#include "base/embed.h"

EMBED_TEXT(page_style, "grader/report/page.css");

void page_begin(GString *out, const char *title)
{
    page_printf(out,
                "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
                "<title>%s</title>\n",
                title);
    g_string_append_printf(out, "<style>\n%s</style>\n</head>\n<body>\n<main>\n", page_style);
}

void page_printf(GString *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(out, markup);
}

void page_end(GString *out, const char *script)
{
    g_string_append(out, "</main>\n");
    if (script)
        g_string_append_printf(out, "<script>\n%s</script>\n", script);
    g_string_append(out, "</body>\n</html>\n");
}

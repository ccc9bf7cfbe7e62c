/* Builds a text file, such as a style sheet, into the program. */
#ifndef BASE_EMBED_H
#define BASE_EMBED_H

/* Defines `name` as the file's text. `path` is relative to the project's root. The Makefile looks
 * for this macro at the start of a line. */
#define EMBED_TEXT(name, path)                                                                     \
    __asm__(".pushsection .rodata\n" #name ": .incbin \"" path "\"\n.byte 0\n.popsection");        \
    extern const char(name)[] __attribute__((visibility("hidden")))

#endif

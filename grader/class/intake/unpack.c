#include "class/intake/unpack.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gstdio.h>
#include <stdio.h>

#include "class/files.h"
#include "class/intake/names.h"

enum { BLOCK_BYTES = 65536 };

typedef struct {
    struct archive *archive;
    const char *scratch;
    allowance *left;
    GPtrArray *entries;
    GHashTable *copied;  /* an entry's path to its file, for hard links */
    const char *refusal; /* of the whole archive */
} unpacking;

static struct archive *new_reader(void)
{
    struct archive *archive = archive_read_new();
    /* Read as a stream, a zip that was cut short could pass for a smaller class. */
    archive_read_support_format_zip_seekable(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_format_7zip(archive);
    archive_read_support_format_rar(archive);
    archive_read_support_format_rar5(archive);
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_zstd(archive);
    return archive;
}

static const char *unreadable(struct archive *archive)
{
    const char *reason = archive_error_string(archive);
    g_autofree char *trimmed = g_strstrip(g_strdup(reason ? reason : "it is damaged"));
    g_autofree char *refusal = g_strdup_printf("cannot be unpacked (%s)", trimmed);
    return g_intern_string(refusal);
}

/* A header's size may be missing or false, so the bytes are counted too. */
static bool copy_content(unpacking *self, entry *item, gint64 declared, FILE *out)
{
    gint64 most =
        names_is_source(item->name) ? LISTING_MOST_SOURCE_BYTES : LISTING_MOST_UNPACKED_BYTES;
    char block[BLOCK_BYTES];
    gint64 copied = 0;
    la_ssize_t length = 0;
    while (MAX(declared, copied) <= most && copied - declared <= self->left->bytes &&
           (length = archive_read_data(self->archive, block, sizeof block)) > 0) {
        if (fwrite(block, 1, (size_t)length, out) != (size_t)length)
            return false;
        copied += length;
    }
    self->left->bytes -= MAX(0, copied - declared);
    if (length < 0)
        item->refusal = unreadable(self->archive);
    else if (MAX(declared, copied) > most)
        item->refusal = "is too large";
    return true;
}

static bool copy_out(unpacking *self, entry *item, gint64 declared, GError **error)
{
    g_autofree char *path = g_build_filename(self->scratch, "XXXXXX", NULL);
    int descriptor = g_mkstemp(path);
    FILE *out = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!out)
        return files_fail("write", path, error);
    bool written = copy_content(self, item, declared, out);
    if (fclose(out) != 0 || !written)
        return files_fail("write", path, error);
    if (!item->refusal)
        item->file = g_steal_pointer(&path);
    return true;
}

static bool take_entry(unpacking *self, struct archive_entry *header, GError **error)
{
    const char *path = archive_entry_pathname(header);
    const char *twin = archive_entry_hardlink(header), *target = archive_entry_symlink(header);
    if (!path) {
        self->refusal = "has a file whose name cannot be read";
        return true;
    }
    entry *item = listing_add_path(self->entries, path, archive_entry_filetype(header) == AE_IFDIR);
    if (!item || item->refusal || archive_entry_filetype(header) == AE_IFDIR)
        return true;
    if (twin && g_hash_table_contains(self->copied, twin)) {
        item->file = g_strdup(g_hash_table_lookup(self->copied, twin));
    } else if (twin || target) {
        item->refusal = listing_link_refusal(twin ? "" : item->name, twin ? twin : target);
    } else if (archive_entry_filetype(header) != AE_IFREG) {
        item->refusal = "is not an ordinary file";
    } else if (names_is_source(item->name) || names_is_archive(item->name)) {
        if (!copy_out(self, item, archive_entry_size(header), error))
            return false;
        if (item->file)
            g_hash_table_insert(self->copied, g_strdup(path), item->file);
    }
    return true;
}

static bool within_allowance(unpacking *self, gint64 size)
{
    if (--self->left->entries < 0)
        self->refusal = "holds too many files";
    else if (size < 0 || size > self->left->bytes)
        self->refusal = "unpacks to too much";
    else
        self->left->bytes -= size;
    return !self->refusal;
}

static bool take_entries(unpacking *self, GError **error)
{
    while (!self->refusal) {
        struct archive_entry *header;
        int status = archive_read_next_header(self->archive, &header);
        if (status == ARCHIVE_EOF)
            return within_allowance(self, 0);
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
            self->refusal = unreadable(self->archive);
        else if (within_allowance(self, archive_entry_size(header)) &&
                 !take_entry(self, header, error))
            return false;
    }
    return false;
}

GPtrArray *unpack_archive(const char *path, const char *scratch, allowance *left,
                          const char **refusal, GError **error)
{
    g_autoptr(GPtrArray) entries = listing_new();
    g_autoptr(GHashTable) copied = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    unpacking self = {new_reader(), scratch, left, entries, copied, NULL};
    if (archive_read_open_filename(self.archive, path, BLOCK_BYTES) != ARCHIVE_OK)
        self.refusal = unreadable(self.archive);
    bool complete = take_entries(&self, error);
    archive_read_free(self.archive);
    *refusal = self.refusal;
    return complete ? g_steal_pointer(&entries) : NULL;
}

package dev.espalier.editor.panels.search;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.model.ArchiveTypes;
import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.ecs.internal.feature.prefabs.ComponentNormalizer;
import dev.espalier.ecs.internal.inspect.diff.ChangeFormatter;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.PatchAllResult;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatchAll;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.RowPage;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldMatches;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.internal.inspect.query.QueryText;
import dev.espalier.editor.document.levels.EntityAddress;
import dev.espalier.editor.document.levels.LevelDirectory;
import dev.espalier.editor.document.levels.LevelFiles;
import dev.espalier.editor.document.levels.OpenedLevel;
import dev.espalier.editor.panels.tables.console.BulkEdit;
import dev.espalier.inspector.internal.client.RpcException;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runs a query in every level of a project, and edits its matches. It blocks, and is for one thread at a time. A level
 * that has not changed since the last search is not read again.
 */
final class ProjectQuery {
    private static final int MAX_ROWS_A_LEVEL = 500;
    private static final int MAX_DETAIL_LENGTH = 160;

    private record LevelResult(List<Object> key, ProjectMatches matches) {}

    private final LevelDirectory directory;
    private final Map<Path, LevelResult> results = new HashMap<>();

    ProjectQuery(LevelDirectory directory) {
        this.directory = directory;
    }

    /** The types of all levels together, so that a query may name one that only some of them use. */
    private Schema allTypes(LevelFiles files, List<Path> levels) {
        Map<String, TypeDef> byName = new LinkedHashMap<>();
        for (Path file : levels) {
            try {
                directory
                        .typesOf(files, file)
                        .types()
                        .forEach(type -> byName.merge(
                                type.name(),
                                type,
                                (one, other) ->
                                        other.fields().size() > one.fields().size() ? other : one));
            } catch (IOException | UncheckedIOException | EcsException unreadable) {
                // The search itself reports this level.
            }
        }
        // A level with no description of a type knows it only by its short name.
        Set<String> described = byName.values().stream()
                .filter(type -> type.form() != TypeDef.Form.UNTYPED)
                .map(TypeDef::shortName)
                .collect(Collectors.toSet());
        byName.values().removeIf(type -> type.form() == TypeDef.Form.UNTYPED && described.contains(type.shortName()));
        return Schema.of(byName.values());
    }

    /** Throws for a query that names a type which no level has. */
    private static Schema typesIn(String expr, Schema all) {
        List<TypeDef> named = QueryText.typesIn(expr, all);
        return Schema.of(Stream.concat(named.stream(), ArchiveTypes.reachable(all, named).stream())
                .distinct()
                .toList());
    }

    /** The query that {@link #searchNames} answers. */
    static String nameQuery(String text) {
        return "name ~ " + QueryText.quote(text) + ", ?disabled";
    }

    /** Answers from the directory, so that typing a name reads no level twice. */
    ProjectMatches searchNames(LevelFiles files, List<Path> levels, String text) {
        Pattern wanted = Pattern.compile(text, Pattern.LITERAL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
        List<ProjectMatches> parts = new ArrayList<>();
        for (Path file : levels) {
            try {
                List<ProjectMatches.Row> rows = directory.entitiesOf(files, file).values().stream()
                        .filter(entry -> entry.name() != null
                                && wanted.matcher(entry.title()).find())
                        .map(entry ->
                                new ProjectMatches.Row(new EntityAddress(file, entry.id()), entry.title(), "", ""))
                        .toList();
                parts.add(ProjectMatches.ofLevel(
                        rows.stream().limit(MAX_ROWS_A_LEVEL).toList(), rows.size()));
            } catch (IOException | UncheckedIOException | EcsException e) {
                parts.add(ProjectMatches.skipping(file, e));
            }
        }
        return ProjectMatches.sum(parts);
    }

    /** @param wanted is asked before each level; once it says no, the result is of no use */
    ProjectMatches search(LevelFiles files, List<Path> levels, String expr, BooleanSupplier wanted) {
        Schema needed = typesIn(expr, allTypes(files, levels));
        List<ProjectMatches> parts = new ArrayList<>();
        for (Path file : levels) {
            if (!wanted.getAsBoolean()) {
                break;
            }
            try {
                List<Object> key = keyOf(files, file, expr);
                LevelResult known = results.get(file);
                if (known == null || !known.key().equals(key)) {
                    known = new LevelResult(key, search(files, file, needed, expr));
                    results.put(file, known);
                }
                parts.add(known.matches());
            } catch (IOException | UncheckedIOException | EcsException | CompletionException e) {
                parts.add(ProjectMatches.skipping(file, e));
            }
        }
        return ProjectMatches.sum(parts);
    }

    private static List<Object> keyOf(LevelFiles files, Path file, String expr) throws IOException {
        return List.of(files.versionOf(file), files.project(), expr);
    }

    private static ProjectMatches search(LevelFiles files, Path file, Schema needed, String expr) throws IOException {
        try (OpenedLevel level = files.open(file)) {
            level.declare(needed);
            RowPage<QueryRow> page = level.call(new WorldQuery(expr, 0, MAX_ROWS_A_LEVEL, null, true));
            return ProjectMatches.ofLevel(
                    page.rows().stream().map(row -> row(level, row)).toList(), page.total());
        }
    }

    private static ProjectMatches.Row row(OpenedLevel level, QueryRow row) {
        String id = level.idOf(row.entity());
        Map<String, Value> components = row.components().fields();
        String detail = components.entrySet().stream()
                .map(component -> component.getKey() + " (" + words(level, component.getValue()) + ")")
                .collect(Collectors.joining("  ·  "));
        return new ProjectMatches.Row(
                new EntityAddress(level.file(), id),
                Objects.requireNonNullElse(row.name(), id),
                detail.length() > MAX_DETAIL_LENGTH ? detail.substring(0, MAX_DETAIL_LENGTH) + "…" : detail,
                components.keySet().stream().findFirst().orElse(""));
    }

    private static String words(OpenedLevel level, Value component) {
        UnaryOperator<String> names = handle -> level.ids().containsKey(handle) ? level.nameOf(handle) : handle;
        return component instanceof Value.Struct fields
                ? fields.fields().entrySet().stream()
                        .map(field -> field.getKey() + ": " + ChangeFormatter.brief(field.getValue(), names))
                        .collect(Collectors.joining(", "))
                : ChangeFormatter.brief(component, names);
    }

    /**
     * Applies one edit to every match, as part of a {@link ProjectEdit}, and counts them.
     *
     * @param typedIn the file that a path in the edit is relative to
     */
    ProjectMatches edit(LevelFiles files, List<Path> levels, String expr, String typed, Path typedIn)
            throws IOException {
        Schema all = allTypes(files, levels);
        WorldPatchAll request = BulkEdit.parse(typed, all).on(expr);
        ValueTrees.eachTarget(request.edit(), target -> {
            if (HandleBits.parse(target) != HandleBits.NONE) {
                throw new ValueException(
                        FieldPath.root(),
                        target
                                + " is another entity in each level; write a /path or a link such as cave.scene.json#id");
            }
        });
        Schema needed = typesIn(request.expr(), all);
        List<ProjectMatches> parts = new ArrayList<>();
        for (Path file : levels) {
            LevelResult known = results.get(file);
            if (known != null && known.matches().total() == 0 && known.key().equals(keyOf(files, file, expr))) {
                continue;
            }
            try (OpenedLevel level = files.open(file)) {
                level.declare(needed);
                WorldPatchAll here =
                        new WorldPatchAll(request.expr(), rebased(request.edit(), all, typedIn, level.file()), false);
                if (hasMatches(level, request.expr())) {
                    parts.add(ProjectMatches.ofLevel(
                            List.of(), level.perform(here, PatchAllResult::undo).matches()));
                }
            } catch (UncheckedIOException | EcsException | CompletionException e) {
                throw new IOException(
                        "Nothing was changed. "
                                + ProjectMatches.skipping(file, e).skipped().get(0),
                        e);
            }
        }
        return ProjectMatches.sum(parts);
    }

    /** A level whose type lacks a field that the query tests has no match. */
    private static boolean hasMatches(OpenedLevel level, String expr) {
        try {
            return level.call(new WorldMatches(expr, 1)).count() > 0;
        } catch (CompletionException e) {
            if (e.getCause() instanceof RpcException refusal && refusal.reason().equals("BAD_QUERY")) {
                return false;
            }
            throw e;
        }
    }

    private static Value.Struct rebased(Value.Struct edit, Schema schema, Path from, Path to) {
        if (!edit.has("path")) {
            return edit;
        }
        FieldPath path = FieldPath.parse(edit.get("path").asText());
        Value moved = new ComponentNormalizer(schema)
                .rewriteReferences(
                        edit.get("component").asText(),
                        ValueTrees.nested(path, edit.get("value")),
                        Value.Ref::new,
                        link -> Objects.requireNonNullElse(FileLinks.rebase(link, from.toUri(), to.toUri()), link));
        FieldPath first = new FieldPath(path.steps().stream()
                .map(step -> step instanceof FieldPath.Index ? new FieldPath.Index(0) : step)
                .toList());
        return edit.with("value", Objects.requireNonNullElse(ValueTrees.at(moved, first), edit.get("value")));
    }
}

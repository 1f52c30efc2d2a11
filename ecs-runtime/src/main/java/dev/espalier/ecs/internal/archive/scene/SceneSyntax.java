package dev.espalier.ecs.internal.archive.scene;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.internal.archive.comments.JsonComment;
import dev.espalier.ecs.internal.archive.comments.SceneComments;
import dev.espalier.ecs.internal.archive.model.LoadLimits;
import dev.espalier.ecs.internal.archive.model.ProblemCollector;
import dev.espalier.reflect.internal.io.ResourceLimit;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Parses a scene's JSON, keeping the offset of each part that a message may point at. This is the first stage of
 * reading.
 */
final class SceneSyntax {
    /** A value and where it starts. */
    record Placed(Value value, int offset) {}

    /** A member of an object, such as a component. */
    record Member(String key, Value value, int offset) {}

    /** An item of {@code entities}. Its members are those besides its components. */
    record Entry(int offset, List<Member> members, List<Member> components) {
        /** Returns a null value at the entry's own offset if it has no such member. */
        Member member(String key) {
            for (Member member : members) {
                if (member.key().equals(key)) {
                    return member;
                }
            }
            return new Member(key, Value.ofNull(), offset);
        }

        /** The text of a member, or the id that it refers to; empty for anything else. */
        String text(String key) {
            Value value = member(key).value();
            return value instanceof Value.Text it ? it.value() : value instanceof Value.Ref ref ? ref.target() : "";
        }

        /** Its name and id, for a message. */
        String describe() {
            return text("name").isEmpty() ? text("id") : text("name") + " (" + text("id") + ")";
        }

        void setParent(String id) {
            members.replaceAll(
                    old -> old.key().equals("parent") ? new Member("parent", Value.of(id), old.offset()) : old);
        }

        /** The path of its prefab; empty if it has none. */
        String prefab() {
            return member("prefab").value() instanceof Value.Text path ? path.value() : "";
        }
    }

    /** The keys of one object. Most objects have so few that a set costs more than it saves. */
    private static final class Keys {
        private final String[] few = new String[8];
        private int count;
        private @Nullable Set<String> more;

        boolean add(String key) {
            for (int i = 0; i < count; i++) {
                if (few[i].equals(key)) {
                    return false;
                }
            }
            if (count < few.length) {
                few[count++] = key;
                return true;
            }
            more = more == null ? new HashSet<>() : more;
            return more.add(key);
        }
    }

    private interface MemberReader {
        void read(String key) throws IOException;
    }

    /** The file's members, besides the three below. */
    final Map<String, Placed> header = new LinkedHashMap<>();

    final List<Member> types = new ArrayList<>();
    final List<Member> globals = new ArrayList<>();
    final List<Entry> entries = new ArrayList<>();

    /** The offset just past the list of entities. */
    int end;

    private final SceneText text;
    private final JsonParser parser;
    private final LoadLimits limits;
    private final ProblemCollector problems;

    /** The caller's nesting limit is for components, not for what describes them. */
    private final LoadLimits own = LoadLimits.current();

    private final int longest = ResourceLimit.STRING_LENGTH.value();

    private SceneSyntax(SceneText text, JsonParser parser, LoadLimits limits, ProblemCollector problems) {
        this.text = text;
        this.parser = parser;
        this.limits = limits;
        this.problems = problems;
    }

    /** Reports the errors that it can recover from, and throws at the first that it cannot. */
    static SceneSyntax parse(SceneText text, LoadLimits limits, ProblemCollector problems) {
        try (JsonParser parser = text.parser(0)) {
            SceneSyntax syntax = new SceneSyntax(text, parser, limits, problems);
            try {
                syntax.file();
            } catch (JsonProcessingException e) {
                throw syntax.malformed(e);
            }
            return syntax;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Gives the file and each entry its comments as one more key, which is then kept as any unknown key is. */
    void keep(SceneComments comments) {
        if (!comments.ofFile().isEmpty()) {
            header.put(JsonComment.KEY, new Placed(JsonComment.toValue(comments.ofFile()), 0));
        }
        for (Entry entry : entries) {
            if (entry.member("id").value() instanceof Value.Text id
                    && !comments.ofEntity(id.value()).isEmpty()) {
                entry.members()
                        .add(new Member(
                                JsonComment.KEY, JsonComment.toValue(comments.ofEntity(id.value())), entry.offset()));
            }
        }
    }

    private EcsException malformed(JsonProcessingException e) {
        int marker = text.mergeMarker();
        if (marker >= 0) {
            return fatal(Reason.BAD_ARCHIVE, marker, "a merge marker is left here; resolve the conflict first");
        }
        JsonLocation at = e.getLocation() != null ? e.getLocation() : parser.currentLocation();
        String reason = JsonValueReader.reason(e);
        if (JsonValueReader.isOverLimit(e)) {
            return fatal(Reason.TOO_LARGE, (int) at.getCharOffset(), reason);
        }
        if (reason.startsWith("Non-standard token")) {
            reason += "; write \"NaN\", \"Infinity\" or \"-Infinity\", with the quotes";
        }
        String message = !text.looksLikeJson()
                ? "this is neither a scene nor a pack"
                : e instanceof JsonEOFException || reason.startsWith("Unexpected end-of-input")
                        ? "the scene is cut off: it ends before its JSON does"
                        : "not valid JSON: " + reason;
        return fatal(Reason.BAD_ARCHIVE, (int) at.getCharOffset(), message);
    }

    private EcsException fatal(Reason reason, int offset, String message) {
        return problems.fatal(reason, text.position(offset), message);
    }

    private void error(int offset, String message) {
        problems.error(() -> text.position(offset), null, message);
    }

    private int offset() {
        return (int) parser.currentTokenLocation().getCharOffset();
    }

    private void file() throws IOException {
        JsonToken first = parser.nextToken();
        if (first != JsonToken.START_OBJECT) {
            throw fatal(
                    Reason.BAD_ARCHIVE, 0, first == null ? "the file is empty" : "this is neither a scene nor a pack");
        }
        members(key -> {
            switch (key) {
                case "types" -> collect(key, types, own);
                case "globals" -> collect(key, globals, limits);
                case "entities" -> entities();
                default -> {
                    int offset = offset();
                    header.put(
                            key,
                            new Placed(
                                    value(key.equals(SceneFormat.PREFABS) ? -JsonValueReader.WRAPPING / 2 : 1, own),
                                    offset));
                }
            }
        });
        if (parser.nextToken() != null) {
            throw fatal(Reason.BAD_ARCHIVE, offset(), "not valid JSON: more text follows the scene");
        }
    }

    private void members(MemberReader reader) throws IOException {
        Keys seen = new Keys();
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String key = JsonValueReader.text(parser, longest);
            if (seen.add(key)) {
                parser.nextToken();
                reader.read(key);
            } else {
                error(offset(), "duplicate key " + Value.of(key));
                parser.nextToken();
                parser.skipChildren();
            }
        }
    }

    /** Whether the current value starts with this token; if not, it is skipped, and reported unless it is null. */
    private boolean starts(JsonToken token, String what) throws IOException {
        if (parser.currentToken() == token) {
            return true;
        }
        if (parser.currentToken() != JsonToken.VALUE_NULL
                || !parser.getParsingContext().inObject()) {
            error(offset(), what + " must be " + (token == JsonToken.START_ARRAY ? "a list" : "an object"));
        }
        parser.skipChildren();
        return false;
    }

    private void collect(String what, List<Member> into, LoadLimits limit) throws IOException {
        if (starts(JsonToken.START_OBJECT, '"' + what + '"')) {
            members(key -> into.add(member(key, 0, limit)));
        }
    }

    private Member member(String key, int depth, LoadLimits limit) throws IOException {
        int offset = offset();
        return new Member(key, value(depth, limit), offset);
    }

    private void entities() throws IOException {
        if (!starts(JsonToken.START_ARRAY, "\"entities\"")) {
            return;
        }
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            if (entries.size() >= limits.entities()) {
                throw fatal(Reason.TOO_LARGE, offset(), limits.tooManyEntities());
            }
            if (starts(JsonToken.START_OBJECT, "an entity")) {
                Entry entry = new Entry(offset(), new ArrayList<>(3), new ArrayList<>(3));
                members(key -> {
                    if (key.equals("components")) {
                        collect(key, entry.components(), limits);
                    } else {
                        entry.members()
                                .add(member(key, key.equals("overrides") ? -JsonValueReader.WRAPPING / 2 : 1, own));
                    }
                });
                entries.add(entry);
            }
        }
        end = offset() + 1;
    }

    private Value value(int depth, LoadLimits limit) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == null || !token.isStructStart()) {
            return JsonValueReader.read(parser, 0, longest);
        }
        if (token == JsonToken.START_ARRAY) {
            checkDepth(depth, offset(), limit);
            List<Value> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(value(depth + 1, limit));
            }
            return Value.items(items);
        }
        // A reference does not count as nesting, so an object may be one level too deep until it proves not to be one.
        int offset = offset();
        checkDepth(depth - 1, offset, limit);
        Value.Struct.Builder fields = Value.struct();
        members(key -> fields.put(key, value(depth + 1, limit)));
        Value.Struct struct = fields.build();
        if (struct.fields().size() == 1 && struct.get(ValueTrees.ENTITY) instanceof Value.Text target) {
            return new Value.Ref(target.value());
        }
        checkDepth(depth, offset, limit);
        return struct;
    }

    private void checkDepth(int depth, int offset, LoadLimits limit) {
        if (depth >= limit.nesting()) {
            throw fatal(Reason.TOO_LARGE, offset, limit.tooDeep());
        }
    }
}

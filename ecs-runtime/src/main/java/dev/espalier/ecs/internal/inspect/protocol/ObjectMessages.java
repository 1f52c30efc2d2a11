package dev.espalier.ecs.internal.inspect.protocol;

import static dev.espalier.ecs.internal.inspect.protocol.MethodEffect.READ;
import static dev.espalier.ecs.internal.inspect.protocol.MethodEffect.WRITE;
import static dev.espalier.ecs.internal.inspect.protocol.Rpc.Trait.INTERNAL;
import static dev.espalier.ecs.internal.inspect.protocol.Rpc.Trait.LIVE;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.AMBIGUOUS;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.BAD_VALUE;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.ILLEGAL_STATE;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.NO_SUCH_COMPONENT;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.NO_SUCH_ENTITY;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.NO_SUCH_FIELD;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.NO_SUCH_MEMBER;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.NO_SUCH_TYPE;

import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.PlotSeries;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.UndoResult;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Inline;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Option;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.OrAbsent;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Param;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Summary;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The methods that reach any of a running game's objects, and their results. */
public interface ObjectMessages {
    String GAME = "game";
    String SYSTEM = "system:";
    String STATIC = "static:";

    /** The key of a value that stands for an object which the game has. A {@code path} may lie beside it. */
    String ROOT_KEY = "$root";

    static boolean isEntity(String root) {
        return !root.equals(GAME) && !root.startsWith(SYSTEM) && !root.startsWith(STATIC);
    }

    String ROOT = "game, system:NAME, static:CLASS, or an entity.";
    String PATH = "A field path from the root. An entity's starts with a component.";

    /** The kinds of {@link ValueForm} that a schema does not have. */
    String ENUM = "enum";

    String FLOATS = "floats";
    String COLOR = "color";

    @Rpc(name = "object.roots", effect = READ, traits = LIVE)
    @Summary("Where browsing starts: the application, the systems, and the game's classes that have static fields.")
    record ObjectRootsCall() implements RpcCall<List<RootRow>> {}

    /** {@code screen} is the path from the application to its current screen. */
    record RootRow(
            String root, String type, @OrAbsent @Nullable String screen) {}

    @Rpc(
            name = "object.get",
            effect = READ,
            traits = LIVE,
            errors = {
                NO_SUCH_ENTITY,
                NO_SUCH_TYPE,
                NO_SUCH_COMPONENT,
                NO_SUCH_MEMBER,
                NO_SUCH_FIELD,
                AMBIGUOUS,
                BAD_VALUE,
                ILLEGAL_STATE
            })
    @Summary("One object, and a page of its fields and items.")
    record ObjectGet(
            @Param(ROOT) String root,
            @Option(PATH) @Nullable FieldPath path,
            @Option("The first child.") @Nullable Integer offset,

            @Option("How many children: 100 by default, and at most 1,000.") @Nullable
            Integer limit)
            implements RpcCall<ObjectPage> {}

    /**
     * How a value is edited.
     *
     * @param kind a scalar kind, {@link #ENUM} with its constants, or {@link #FLOATS} or {@link #COLOR} for an object
     */
    record ValueForm(String kind, @OrAbsent @Nullable List<String> constants) {}

    /** {@code total} counts its children. */
    record ObjectSummary(
            String type,
            Value value,
            int total,
            boolean writable,
            @OrAbsent @Nullable ValueForm form) {}

    record ObjectChild(String name, FieldPath path, @Inline ObjectSummary summary) {}

    /** {@code names} has the name of each entity that the page refers to. */
    record ObjectPage(@Inline ObjectSummary summary, List<ObjectChild> children, Map<String, String> names) {}

    @Rpc(name = "object.set", effect = WRITE, traits = LIVE, errors = NO_SUCH_MEMBER)
    @Summary("Writes a field or an item of any object, and returns the edits that undo it.")
    record ObjectSet(
            @Param(ROOT) String root,
            @Param(PATH) FieldPath path,

            @Option("The new value. It must be given, and may be null.") @Nullable
            Value value)
            implements RpcCall<UndoResult> {}

    @Rpc(name = "object.call", effect = WRITE, traits = LIVE, errors = NO_SUCH_MEMBER)
    @Summary("Calls a method of the game's or of libGDX. It cannot be undone.")
    record ObjectCall(
            @Param(ROOT) String root,
            @Option(PATH) @Nullable FieldPath path,

            @Param("Its name, or to choose an overload its signature, such as spawn(float,float).")
            String method,

            @Option("A value for each of its parameters.") @Nullable
            List<Value> arguments)
            implements RpcCall<CallResult> {}

    record CallResult(Value result) {}

    /** Several pages at once, so that a tree of objects needs one subscription. */
    @Rpc(
            name = "object.pages",
            effect = READ,
            traits = {LIVE, INTERNAL})
    record ObjectPages(List<ObjectGet> pages) implements RpcCall<List<PageOrProblem>> {}

    record PageOrProblem(@OrAbsent @Nullable ObjectPage page, String problem) {}

    /** What {@link ObjectCall} can call on an object. */
    @Rpc(
            name = "object.methods",
            effect = READ,
            traits = {LIVE, INTERNAL})
    record ObjectMethods(String root, FieldPath path) implements RpcCall<List<MethodRow>> {}

    record MethodRow(String name, String signature, String returns, String owner, List<ParameterRow> parameters) {}

    /** A parameter with no form takes one of the game's objects. {@code blank} is a value to start from. */
    record ParameterRow(
            String name,
            String type,
            Value blank,
            @OrAbsent @Nullable ValueForm form) {}

    /** Finds the nearest objects whose field or class has a text in its name, or else those of a type. */
    @Rpc(
            name = "object.search",
            effect = READ,
            traits = {LIVE, INTERNAL})
    record ObjectSearch(String text, @Option @Nullable String type) implements RpcCall<SearchResult> {}

    record ObjectAddress(String root, FieldPath path) {}

    /** {@code complete} is false if the search stopped at one of its limits. */
    record SearchResult(List<ObjectAddress> found, boolean complete) {}

    @Rpc(
            name = "object.plot",
            effect = READ,
            traits = {LIVE, INTERNAL})
    record ObjectPlot(String root, FieldPath path) implements RpcCall<PlotSeries> {}

    /** The queries that a system holds in its fields, in the query language. */
    @Rpc(
            name = "object.queries",
            effect = READ,
            traits = {LIVE, INTERNAL})
    record SystemQueries(String system) implements RpcCall<List<String>> {}
}

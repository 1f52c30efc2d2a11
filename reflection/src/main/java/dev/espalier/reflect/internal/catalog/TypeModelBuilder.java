package dev.espalier.reflect.internal.catalog;

import static dev.espalier.reflect.internal.mapping.library.LibraryClasses.isPlatform;

import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.internal.mapping.ActorModel;
import dev.espalier.reflect.internal.mapping.ActorProperty;
import dev.espalier.reflect.internal.mapping.ArrayModel;
import dev.espalier.reflect.internal.mapping.ArtModel;
import dev.espalier.reflect.internal.mapping.AssetModel;
import dev.espalier.reflect.internal.mapping.BodyModel;
import dev.espalier.reflect.internal.mapping.BuiltInCodec;
import dev.espalier.reflect.internal.mapping.CodecModel;
import dev.espalier.reflect.internal.mapping.CollectionModel;
import dev.espalier.reflect.internal.mapping.ContainerFactory;
import dev.espalier.reflect.internal.mapping.EntityLinkCodec;
import dev.espalier.reflect.internal.mapping.EnumModel;
import dev.espalier.reflect.internal.mapping.ForeignHandleModel;
import dev.espalier.reflect.internal.mapping.HandleModel;
import dev.espalier.reflect.internal.mapping.JdkCodecs;
import dev.espalier.reflect.internal.mapping.LibraryContainerModel;
import dev.espalier.reflect.internal.mapping.MapModel;
import dev.espalier.reflect.internal.mapping.OpaqueModel;
import dev.espalier.reflect.internal.mapping.OptionalModel;
import dev.espalier.reflect.internal.mapping.ScalarModel;
import dev.espalier.reflect.internal.mapping.SealedModel;
import dev.espalier.reflect.internal.mapping.StandInModel;
import dev.espalier.reflect.internal.mapping.StructModel;
import dev.espalier.reflect.internal.mapping.TypeModel;
import dev.espalier.reflect.internal.mapping.library.LibraryClasses;
import dev.espalier.reflect.internal.mapping.library.LibraryContainer;
import dev.espalier.reflect.internal.mapping.library.Scene2dActors;
import dev.espalier.reflect.internal.mapping.library.art.ArtValues;
import dev.espalier.reflect.internal.mapping.library.box2d.BodyState;
import dev.espalier.reflect.internal.mapping.library.box2d.Box2dObjects;
import dev.espalier.reflect.internal.values.ForeignEntities;
import dev.espalier.reflect.internal.values.HandleType;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.Value;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Builds the models of a type and of every type that it reaches, and publishes them to the catalog together. */
final class TypeModelBuilder {
    private static final TypeSettings UNCONFIGURED = new TypeSettings();

    /** Stops the recursion for a generic type that contains ever larger uses of itself. */
    private static final int MAX_TYPE_DEPTH = 8;

    private final CatalogManager catalogs;
    private final TypeCatalog catalog;
    private final @Nullable ForeignEntities foreign;
    private final Map<Class<?>, TypeSettings> settings;
    private final Map<JavaType, CatalogEntry> added = new LinkedHashMap<>();
    private final Map<String, CatalogEntry> addedNames = new HashMap<>();

    TypeModelBuilder(
            CatalogManager catalogs,
            TypeCatalog catalog,
            Map<Class<?>, TypeSettings> settings,
            @Nullable ForeignEntities foreign) {
        this.catalogs = catalogs;
        this.foreign = foreign;
        this.catalog = catalog;
        this.settings = settings;
    }

    CatalogEntry register(JavaType type) {
        CatalogEntry known = catalog.get(type);
        if (known != null) {
            return known;
        }
        CatalogEntry entry = entry(type);
        catalog.publish(added.values());
        return entry;
    }

    /** The model of an object that was found inside another. A collection or an array gets no entry. */
    TypeModel registerPart(JavaType type) {
        TypeModel model = model(type);
        if (model instanceof ScalarModel || model instanceof HandleModel || model instanceof ForeignHandleModel) {
            model = entry(type).model();
        }
        if (!added.isEmpty()) {
            catalog.publish(added.values());
        }
        return model;
    }

    TypeModel unsavable(JavaType type) {
        return settled(new OpaqueModel(type.raw(), false), type);
    }

    /** The entry of any type. A type that fields describe inline, such as a box, gets an entry only from this call. */
    private CatalogEntry entry(JavaType type) {
        TypeModel model = model(type);
        CatalogEntry entry = known(type);
        return entry != null ? entry : add(type, ScalarModel.required(model));
    }

    private @Nullable CatalogEntry known(JavaType type) {
        CatalogEntry entry = catalog.get(type);
        return entry != null ? entry : added.get(type);
    }

    private TypeSettings settingsOf(Class<?> type) {
        catalog.consult(type);
        return settings.getOrDefault(type, UNCONFIGURED);
    }

    private AnnotationHints hintsOf(Class<?> type) {
        return new AnnotationHints(type, settingsOf(type).hints);
    }

    private TypeModel model(JavaType type) {
        CatalogEntry known = known(type);
        if (known != null && known.model().kind() instanceof Kind.Named) {
            return known.model();
        }
        Class<?> raw = type.raw();
        TypeSettings own = settingsOf(raw);
        CodecModel.Codec codec = own.codec != null ? own.codec : BuiltInCodec.Reader.codecOf(raw);
        codec = codec != null ? codec : EntityLinkCodec.codecOf(raw, foreign);
        if (own.assets != null || codec != null) {
            if (!type.equals(JavaType.of(raw))) {
                return model(JavaType.of(raw));
            }
            TypeModel model = own.assets != null
                    ? new AssetModel(raw, nameOf(type), own.assets)
                    : new CodecModel(raw, new Kind.Named(nameOf(type)), Objects.requireNonNull(codec));
            return add(type, model).model();
        }
        boolean leftOut = hintsOf(raw).isOpaque();
        TypeModel model = leftOut || type.depth() > MAX_TYPE_DEPTH ? null : structured(type);
        model = model == null ? new OpaqueModel(raw, leftOut) : model;
        model.relinkWith(own.relinkHook);
        return settled(model, type);
    }

    private TypeModel settled(TypeModel model, JavaType type) {
        model.findSubtypesWith(new SubtypeFinder(catalogs, type));
        if (foreign != null) {
            model.markForeign();
        }
        return model;
    }

    private @Nullable TypeModel structured(JavaType type) {
        Class<?> raw = type.raw();
        TypeModel scalar = ScalarModel.of(raw);
        if (scalar != null) {
            return scalar;
        }
        if (raw.isAnnotationPresent(HandleType.class)) {
            return new HandleModel(raw);
        }
        if (foreign != null && foreign.isReference(raw)) {
            return new ForeignHandleModel(raw, foreign);
        }
        if (raw == Value.class) {
            return CodecModel.untyped();
        }
        if (Box2dObjects.isBody(raw)) {
            return body(type);
        }
        if (foreign != null && Scene2dActors.isActor(raw)) {
            return Modifier.isAbstract(raw.getModifiers()) ? sealed(type) : struct(type, null);
        }
        if (ArtValues.isArtClass(raw)) {
            return add(type, new ArtModel(raw, nameOf(type))).model();
        }
        if (raw.isArray()) {
            return new ArrayModel(raw, item(type, 0));
        }
        if (raw.isEnum()) {
            return add(type, enumeration(type)).model();
        }
        if (JdkCodecs.has(raw)) {
            return add(type, JdkCodecs.model(raw, nameOf(type))).model();
        }
        if ((isPlatform(raw) && !LibraryClasses.isPlatformData(raw)) || ContainerFactory.supports(raw, Object.class)) {
            return platform(type);
        }
        LibraryContainer container = LibraryContainer.of(raw);
        if (container != null && foreign != null && container.holdsEntities()) {
            Class<?> item = container.shape().parts().get(0);
            return LibraryContainerModel.of(raw, container.shape(), List.of(reference(item, foreign, false)));
        }
        JavaType base = type.asLibraryContainer();
        if (container != null && !base.extendsLibraryContainer()) {
            List<TypeModel> parts = new ArrayList<>();
            int argument = 0;
            for (Class<?> part : container.shape().parts()) {
                parts.add(part != Object.class ? model(JavaType.of(part)) : item(base, argument++));
            }
            return LibraryContainerModel.of(raw, container.shape(), parts);
        }
        Class<?> extended = ContainerFactory.baseOf(raw);
        if (LibraryClasses.isClosed(raw) && !LibraryClasses.admitsData(raw) && (extended == null || extended == raw)) {
            return null;
        }
        return Modifier.isAbstract(raw.getModifiers()) ? sealed(type) : struct(type, extended);
    }

    private TypeModel body(JavaType type) {
        StructModel state = (StructModel) model(JavaType.of(BodyState.class));
        TypeModel entityId = model(JavaType.of(BodyState.EntityId.class));
        return add(
                        type,
                        new BodyModel(
                                type.raw(), nameOf(type), state, model(JavaType.of(Object.class)), entityId, foreign))
                .model();
    }

    /** Read from its fields, since asking for the constants would run the enum's initialiser. */
    private TypeModel enumeration(JavaType type) {
        List<String> names = new ArrayList<>();
        Map<String, String> former = new TreeMap<>();
        for (Field field : type.raw().getDeclaredFields()) {
            if (field.isEnumConstant()) {
                names.add(field.getName());
                new AnnotationHints(field, null).formerNames().forEach(name -> former.put(name, field.getName()));
            }
        }
        former.putAll(settingsOf(type.raw()).formerConstants);
        return new EnumModel(type.raw(), nameOf(type), names, former);
    }

    private TypeModel item(JavaType container, int position) {
        return ScalarModel.required(model(container.argument(position)));
    }

    private @Nullable TypeModel platform(JavaType type) {
        Class<?> raw = type.raw();
        if (raw == Optional.class) {
            return new OptionalModel(model(type.argument(0)));
        }
        if (raw == Class.class) {
            SubtypeFinder bound = new SubtypeFinder(catalogs, type.argument(0));
            return add(type, JdkCodecs.ofClass(nameOf(type), name -> bound.find(name, name)))
                    .model();
        }
        Class<?> standIn = StandInModel.recordFor(raw);
        if (standIn != null) {
            TypeModel record = model(new JavaType(standIn, type.arguments()));
            // The record's parts may have led back to this type.
            CatalogEntry known = known(type);
            return known != null
                    ? known.model()
                    : add(type, new StandInModel(raw, nameOf(type), record)).model();
        }
        if (ContainerFactory.supports(raw, type.argument(0).raw())) {
            return container(raw, type);
        }
        return raw == Object.class
                        || raw == Number.class
                        || raw == Enum.class
                        || raw == Record.class
                        || raw.isInterface()
                ? sealed(type)
                : null;
    }

    private TypeModel container(Class<?> raw, JavaType type) {
        return Map.class.isAssignableFrom(raw)
                ? new MapModel(raw, item(type.as(Map.class), 0), item(type.as(Map.class), 1))
                : new CollectionModel(raw, item(type.as(Collection.class), 0));
    }

    private TypeModel sealed(JavaType type) {
        SealedModel model = new SealedModel(type.raw(), nameOf(type));
        add(type, model);
        Set<SealedModel.Permitted> cases = new LinkedHashSet<>();
        if (type.raw().isSealed() && !isPlatform(type.raw())) {
            collectCases(type, cases);
        }
        model.complete(List.copyOf(cases));
        return model;
    }

    private void collectCases(JavaType type, Set<SealedModel.Permitted> cases) {
        for (Class<?> permitted : type.raw().getPermittedSubclasses()) {
            JavaType option = type.subtype(permitted);
            if (permitted.isEnum() || !Modifier.isAbstract(permitted.getModifiers())) {
                CatalogEntry entry = entry(option);
                cases.add(new SealedModel.Permitted(entry.name(), entry.hints().formerNames(), entry.model()));
            }
            if (permitted.isSealed() && !permitted.isEnum()) {
                collectCases(option, cases);
            }
        }
    }

    /** @param extended the collection that the class extends, if any, whose items are stored in place of its fields */
    private @Nullable TypeModel struct(JavaType type, @Nullable Class<?> extended) {
        Class<?> raw = type.raw();
        Map<Field, JavaType> fields = new LinkedHashMap<>();
        boolean actor = Scene2dActors.isActor(raw);
        StructModel model;
        try {
            for (Field field : ReflectiveFields.of(raw)) {
                Class<?> owner = field.getDeclaringClass();
                if (actor && Scene2dActors.isLibraryClass(owner)) {
                    continue;
                }
                boolean closed = isPlatform(owner) && !LibraryClasses.isPlatformData(owner);
                // An abstract collection of the JDK has only counters and caches.
                if (extended != null
                        ? owner.isAssignableFrom(extended)
                        : closed && owner.getName().startsWith("java.util.Abstract")) {
                    continue;
                }
                if (closed || !field.trySetAccessible()) {
                    return null;
                }
                fields.put(field, type.resolve(field.getGenericType()));
            }
            model = actor
                    ? new ActorModel(raw, nameOf(type), model(JavaType.of(Object.class)))
                    : new StructModel(raw, nameOf(type), settingsOf(raw).defaultValue, extended);
        } catch (LinkageError | TypeNotPresentException e) {
            // The class mentions one that is not on the class path.
            return null;
        }
        if (raw.isHidden() || !model.canBeMade()) {
            return null;
        }
        add(type, model);
        List<StructModel.Member> members = new ArrayList<>();
        if (actor) {
            ActorProperty.of(raw).forEach(property -> members.add(member(property)));
        }
        Set<String> reserved = members.stream().map(StructModel.Member::name).collect(Collectors.toSet());
        List<Field> unstored = new ArrayList<>();
        fields.forEach((field, fieldType) -> {
            if (Modifier.isTransient(field.getModifiers())
                    || (field.isSynthetic() && !ClassFileSearch.isCaptured(field))) {
                unstored.add(field);
            } else {
                members.add(member(field, fieldType, raw, fields.keySet(), reserved));
            }
        });
        if (extended != null) {
            boolean taken = members.stream().anyMatch(member -> member.name().equals("items"));
            members.add(new StructModel.Member(
                    taken ? "super_items" : "items",
                    List.of(),
                    null,
                    contents(type.as(extended)),
                    Value.struct().build(),
                    false,
                    null));
        }
        model.complete(members, unstored);
        return model;
    }

    /** The model of the items of a class that extends this collection. */
    private TypeModel contents(JavaType base) {
        LibraryContainer library = LibraryContainer.of(base.raw());
        if (library == null) {
            Class<?> like = ContainerFactory.contentsClassOf(base.raw());
            return model(base.as(Map.class.isAssignableFrom(like) ? Map.class : Collection.class)
                    .subtype(like));
        }
        List<JavaType> parts = new ArrayList<>();
        int argument = 0;
        for (Class<?> part : library.shape().parts()) {
            parts.add(part.isPrimitive() ? JavaType.of(ReflectiveFields.boxed(part)) : base.argument(argument++));
        }
        return model(new JavaType(library.shape().like(), parts));
    }

    private StructModel.Member member(ActorProperty property) {
        JavaType type = JavaType.of(property.type());
        TypeModel content = switch (property.name()) {
            case ActorProperty.CHILDREN -> model(new JavaType(List.class, List.of(type)));
            case ActorProperty.UNSAVED -> unsavable(type);
            default -> model(type);
        };
        return new StructModel.Member(
                property.name(), List.of(), property.field(), content, property.hints(), false, property);
    }

    /** @param reserved names that the owner's value uses for something else */
    private StructModel.Member member(
            Field field, JavaType type, Class<?> owner, Set<Field> siblings, Set<String> reserved) {
        AnnotationHints hints =
                new AnnotationHints(field, settingsOf(owner).fields.get(field.getName()));
        TypeModel content = hints.isOpaque() ? settled(new OpaqueModel(type.raw(), true), type) : content(field, type);
        Value.Struct written = hints.written();
        if (type.mentions(LibraryClasses::isColor) && !hints.isOpaque()) {
            written = written.with("color", Value.of(true));
        }
        if (!hints.isOpaque() && type.hasBoxedItems()) {
            written = written.with("nullItems", Value.of(true));
        }
        boolean hidden = reserved.contains(field.getName())
                || siblings.stream()
                        .anyMatch(other -> other.getName().equals(field.getName())
                                && !other.getDeclaringClass().isAssignableFrom(field.getDeclaringClass())
                                && (foreign != null || hides(other, owner)));
        String name = (hidden ? field.getDeclaringClass().getSimpleName() + "_" : "")
                + field.getName().replaceFirst("^\\$", "_");
        return new StructModel.Member(
                hints.nameOr(name),
                hints.formerNames(),
                field,
                content,
                written,
                foreign != null && foreign.isNotNull(field),
                null);
    }

    /** Whether a subclass's field takes its name in files too. */
    private boolean hides(Field field, Class<?> owner) {
        AnnotationHints hints =
                new AnnotationHints(field, settingsOf(owner).fields.get(field.getName()));
        return !Modifier.isTransient(field.getModifiers())
                && hints.nameOr(field.getName()).equals(field.getName());
    }

    private TypeModel content(Field field, JavaType type) {
        Class<?> raw = type.raw();
        if (foreign != null && foreign.isReference(raw) && foreign.isNullable(field)) {
            return reference(raw, foreign, true);
        }
        if (foreign == null || !(foreign.holdsIds(field) || field.getDeclaringClass() == BodyState.EntityId.class)) {
            return model(type);
        }
        TypeModel id = reference(int.class, foreign, false);
        LibraryContainer bag = LibraryContainer.of(raw);
        if (bag != null && bag.shape().parts().equals(List.of(int.class))) {
            return settled(LibraryContainerModel.of(raw, bag.shape(), List.of(id)), type);
        }
        return raw == int.class ? id : raw == int[].class ? settled(new ArrayModel(raw, id), type) : model(type);
    }

    private TypeModel reference(Class<?> type, ForeignEntities entities, boolean nullable) {
        return settled(new ForeignHandleModel(type, entities, nullable), JavaType.of(type));
    }

    private CatalogEntry add(JavaType type, TypeModel model) {
        TypeSettings own = settingsOf(type.raw());
        CatalogEntry entry = new CatalogEntry(
                catalog, type, nameOf(type), settled(model, type), hintsOf(type.raw()), own.defaultValue);
        CatalogEntry rival = holderOf(entry.name());
        if (rival != null) {
            throw new IllegalArgumentException("two types are named " + entry.name() + ": "
                    + rival.type().raw().getName() + " and " + type.raw().getName() + "; give one another stored name");
        }
        if (model.kind() instanceof Kind.Named && !(Kind.parse(entry.name()) instanceof Kind.Named)) {
            throw new IllegalArgumentException(
                    type.raw().getName() + " cannot be named " + entry.name() + ", which is a field kind");
        }
        model.relinkWith(own.relinkHook);
        entry.migrations().putAll(MigrationSteps.of(type.raw(), entry.hints().version(), own));
        added.put(type, entry);
        addedNames.put(entry.name(), entry);
        if (!isPlatform(type.raw()) || !own.actions.isEmpty()) {
            ActionMethodFinder.addTo(entry, own, this::model);
        }
        return entry;
    }

    private @Nullable CatalogEntry holderOf(String name) {
        return addedNames.getOrDefault(name, catalog.get(name));
    }

    String nameOf(JavaType type) {
        String name = TypeNames.unrelocated(hintsOf(type.raw()).nameOr(javaName(type.raw()))) + type.suffix();
        // Two uses of one generic class can have arguments with the same simple names.
        boolean taken = !type.suffix().isEmpty() && holderOf(name) != null;
        return taken ? name + Integer.toHexString(type.toString().hashCode()) : name;
    }

    private static String javaName(Class<?> type) {
        String canonical = type.getCanonicalName();
        if (canonical != null) {
            return canonical;
        }
        Class<?> outer = type.getEnclosingClass();
        if (outer == null || type.isAnonymousClass() || !type.getName().startsWith(outer.getName() + "$")) {
            return type.getTypeName();
        }
        // A local class is Outer$1Name, where the number tells it from others of that name.
        String number = type.getName()
                .substring(
                        outer.getName().length() + 1,
                        type.getName().length() - type.getSimpleName().length());
        return javaName(outer) + (number.isEmpty() ? "" : "." + number) + "." + type.getSimpleName();
    }
}

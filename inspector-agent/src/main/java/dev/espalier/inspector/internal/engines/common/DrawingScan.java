package dev.espalier.inspector.internal.engines.common;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Reads a system's class to tell whether it draws and does nothing else, so that it can run during a pause. A system that
 * writes a field, or makes a call that the scan is unsure about, does not count.
 */
final class DrawingScan extends MethodVisitor {
    private static final Pattern ENGINE =
            Pattern.compile("java\\..*|com\\.(artemis|badlogic\\.ashley|github\\.quillraven\\.fleks)\\..*");

    /** The methods that an engine calls when a system or an entity comes or goes, and not in each frame. */
    private static final Set<String> OUTSIDE_FRAMES = Set.of(
            "<init>",
            "<clinit>",
            "initialize",
            "onInit",
            "dispose",
            "onDispose",
            "resize",
            "addedToEngine",
            "removedFromEngine");

    private static final String GDX = "com/badlogic/gdx/";

    private static final Pattern DRAWS = Pattern.compile(GDX
            + "(graphics/(g2d/\\w*Batch|g3d/ModelBatch|glutils/ShapeRenderer|GL[23]\\d)\\.\\w+"
            + "|graphics/g2d/(Sprite|BitmapFont|NinePatch)\\.draw"
            + "|graphics/\\w*Camera\\.update"
            + "|maps/.*Renderer\\.(render\\w*|setView)"
            + "|physics/box2d/Box2DDebugRenderer\\.render"
            + "|scenes/scene2d/(Stage\\.draw|utils/\\w*Drawable\\.draw)"
            + "|utils/(ScreenUtils\\.clear|viewport/\\w+\\.apply))");

    private static final Pattern ADDS_ACTOR = Pattern.compile(GDX + "scenes/scene2d/(Stage|Group)\\.addActor");

    /** Getters go by their names. Fleks's and Artemis's {@code getOrAdd} and the like are none. */
    private static final Pattern ONLY_READS = Pattern.compile("(java/lang/Math|kotlin/jvm/internal/Intrinsics)\\.\\w+"
            + "|.*\\.(get(?!Or(Add|Put|Create)|And)\\w*|(is|has)([A-Z]\\w*)?|component\\d+|contains|size|\\w+Value)"
            + "([-$].*)?");

    private final Class<?> system;
    private final Set<String> called = new HashSet<>();
    private boolean draws;
    private boolean harmless = true;

    /** Whether the top of the stack is a field of the system's own. */
    private boolean ownField;

    private DrawingScan(Class<?> system) {
        super(Opcodes.ASM9);
        this.system = system;
    }

    static boolean onlyDraws(Class<?> system) {
        DrawingScan scan = new DrawingScan(system);
        try {
            // A private method counts once another calls it, since some serve only the constructor.
            for (int known = -1; known < scan.called.size() && scan.harmless; ) {
                known = scan.called.size();
                scan.readClasses();
            }
        } catch (IOException | IllegalArgumentException | LinkageError unreadable) {
            return false;
        }
        return scan.draws && scan.harmless;
    }

    private void readClasses() throws IOException {
        ClassVisitor methods = new MethodsVisitor(null, (access, name, descriptor, next) -> {
            boolean inFrames = Modifier.isPrivate(access) ? called.contains(name) : !OUTSIDE_FRAMES.contains(name);
            return inFrames ? DrawingScan.this : null;
        });
        for (Class<?> at = system; !ENGINE.matcher(at.getName()).matches(); at = at.getSuperclass()) {
            try (InputStream bytes = at.getResourceAsStream("/" + Type.getInternalName(at) + ".class")) {
                new ClassReader(bytes).accept(methods, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
            }
        }
    }

    private boolean isOwn(String owner) {
        for (Class<?> at = system; at != Object.class; at = at.getSuperclass()) {
            if (Type.getInternalName(at).equals(owner)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void visitInsn(int opcode) {
        harmless &= opcode < Opcodes.IASTORE || opcode > Opcodes.SASTORE;
        ownField = false;
    }

    @Override
    public void visitVarInsn(int opcode, int variable) {
        ownField = false;
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
        harmless &= opcode != Opcodes.PUTFIELD && opcode != Opcodes.PUTSTATIC;
        ownField = isOwn(owner);
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean onInterface) {
        String call = owner + "." + name;
        if (isOwn(owner)) {
            called.add(name);
        }
        // Some games empty their stage after each frame, and every system puts its own actors back.
        if (DRAWS.matcher(call).matches()
                || (ownField && ADDS_ACTOR.matcher(call).matches())) {
            draws = true;
        } else {
            harmless &= ONLY_READS.matcher(call).matches()
                    || (isOwn(owner) && isScanned(name))
                    || (name.equals("<init>") && owner.matches(".*Exception"));
        }
        ownField = false;
    }

    /** Whether the game's classes declare a method. One that only the engine declares may remove an entity. */
    private boolean isScanned(String method) {
        for (Class<?> at = system; !ENGINE.matcher(at.getName()).matches(); at = at.getSuperclass()) {
            for (var declared : at.getDeclaredMethods()) {
                if (declared.getName().equals(method)) {
                    return !OUTSIDE_FRAMES.contains(method);
                }
            }
        }
        return false;
    }

    @Override
    public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
        harmless &= name.equals("makeConcatWithConstants");
        ownField = false;
    }
}

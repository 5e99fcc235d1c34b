// Draws a level from a table, and follows the hints to the goal: `mono Hint.exe eight.rtab`.
// The class Puzzle also works as it is in Unity and Godot.

using System;
using System.IO;
using System.Runtime.InteropServices;

public struct Move
{
    public byte From, To;
    public short Turn;
}

public struct Hint
{
    public Move Move;
    public int Distance;
}

public sealed class Puzzle : SafeHandle
{
    public const int Beyond = -1, Unsolvable = -2;

    // With a static library, as on iOS, it is "__Internal".
    const string Library = "retrotable_c";

    [DllImport(Library)] static extern IntPtr retrotable_message();
    [DllImport(Library)] static extern int retrotable_open_bytes(byte[] bytes, UIntPtr length, IntPtr options, out Puzzle opened);
    [DllImport(Library)] static extern void retrotable_close(IntPtr puzzle);
    [DllImport(Library)] static extern UIntPtr retrotable_cells(Puzzle puzzle);
    [DllImport(Library)] static extern UIntPtr retrotable_most_moves(Puzzle puzzle);
    [DllImport(Library)] static extern int retrotable_sample(Puzzle puzzle, ushort least, ushort most, ulong seed, [Out] byte[] boards, UIntPtr count);
    [DllImport(Library)] static extern int retrotable_distance(Puzzle puzzle, byte[] board, out int distance);
    [DllImport(Library)] static extern int retrotable_hints(Puzzle puzzle, byte[] board, [Out] Hint[] hints, UIntPtr capacity, out UIntPtr found);
    [DllImport(Library)] static extern int retrotable_play(Puzzle puzzle, byte[] board, ref Move move, UIntPtr count, [Out] byte[] after);

    public Puzzle() : base(IntPtr.Zero, true) { }

    public override bool IsInvalid => handle == IntPtr.Zero;

    int Cells => (int)retrotable_cells(this);

    public static Puzzle Open(byte[] table)
    {
        Check(retrotable_open_bytes(table, (UIntPtr)table.Length, IntPtr.Zero, out Puzzle puzzle));
        return puzzle;
    }

    public byte[] Level(ushort distance, ulong seed)
    {
        var board = new byte[Cells];
        Check(retrotable_sample(this, distance, distance, seed, board, (UIntPtr)1));
        return board;
    }

    public int Distance(byte[] board)
    {
        Check(retrotable_distance(this, Whole(board), out int distance));
        return distance;
    }

    // The best comes first.
    public Hint[] Hints(byte[] board)
    {
        var hints = new Hint[(int)retrotable_most_moves(this)];
        Check(retrotable_hints(this, Whole(board), hints, (UIntPtr)hints.Length, out UIntPtr found));
        Array.Resize(ref hints, (int)found);
        return hints;
    }

    public byte[] Play(byte[] board, Move move)
    {
        var after = new byte[Cells];
        Check(retrotable_play(this, Whole(board), ref move, (UIntPtr)1, after));
        return after;
    }

    protected override bool ReleaseHandle()
    {
        retrotable_close(handle);
        return true;
    }

    byte[] Whole(byte[] board) => board.Length == Cells ? board : throw new ArgumentException($"a board has {Cells} cells");

    static void Check(int status)
    {
        if (status != 0) throw new InvalidOperationException(Marshal.PtrToStringUTF8(retrotable_message()));
    }
}

static class Example
{
    static void Main(string[] arguments)
    {
        using (Puzzle puzzle = Puzzle.Open(File.ReadAllBytes(arguments[0])))
        {
            byte[] board = puzzle.Level(4, seed: 1);
            Console.WriteLine(string.Concat(board));
            while (puzzle.Distance(board) > 0)
            {
                Hint best = puzzle.Hints(board)[0];
                Console.WriteLine($"{best.Move.From} to {best.Move.To} leaves {best.Distance}");
                board = puzzle.Play(board, best.Move);
            }
        }
    }
}

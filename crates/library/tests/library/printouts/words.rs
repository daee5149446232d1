//! What programs say around their boards. `{n}` is the size, `{i}` a board's number, `{t}` the total, and
//! `{x}` and `{s}` any whole number and any decimal.

use crate::printouts::dice::Dice;

type Phrases = &'static [&'static str];

pub struct Words {
    pub titles: Phrases,
    pub prompts: Phrases,
    pub numbered: Phrases,
    pub unnumbered: Phrases,
    pub totals: Phrases,
    pub statistics: Phrases,
}

pub fn language(dice: &mut Dice) -> &'static Words {
    if dice.has(35, "not English") { &OTHERS[dice.below(OTHERS.len())] } else { &ENGLISH }
}

/// Numbers with no word, for the start of a board's line.
pub const COUNTERS: Phrases = &["{i}:", "{i}.", "{i})", "#{i}:", "[{i}]", "#{i}", "({i})", "{i} ->"];
/// What stands around a caption on a line of its own.
pub const ORNAMENTS: Phrases =
    &["--- {} ---", "=== {} ===", "*** {} ***", "[{}]", "# {}", "------{}------", ">> {}"];
pub const LOG_PREFIXES: Phrases = &[
    "INFO: ",
    "[INFO] ",
    "INFO:root:",
    "2024-03-07 14:02:{sec},{ms} - INFO - ",
    "[14:02:{sec}] ",
    "2024/03/07 14:02:{sec} ",
    "14:02:{sec}.{ms} [main] INFO  NQueens - ",
    "[2024-03-07T14:02:{sec}Z INFO  queens] ",
    "solver-1  | ",
];
/// What a terminal or an editor shows before and after a run.
pub const SURROUNDINGS: &[[&str; 2]] = &[
    ["$ python3 nqueens.py {n}", "$"],
    ["C:\\Users\\sam\\lab3> java NQueens {n}", ""],
    ["", "Process finished with exit code 0"],
    ["run:", "BUILD SUCCESSFUL (total time: 0 seconds)"],
    ["", "Process returned 0 (0x0)   execution time : {s} s\nPress any key to continue."],
    ["$ time ./a.out", "real\t0m{s}s\nuser\t0m{s}s\nsys\t0m0.000s"],
    ["", "...Program finished with exit code 0\nPress ENTER to exit console."],
    ["", "=== Code Execution Successful ==="],
];

const ENGLISH: Words = Words {
    titles: &[
        "N-Queens Problem",
        "Solving the {n}-Queens problem...",
        "{n} Queens",
        "N = {n}",
        "Solutions for N = {n}:",
        "Board size: {n}x{n}",
        "N-Queens solver (backtracking)",
        "Placing {n} queens on a {n} x {n} board",
        "The solutions are:",
        "n={n}",
        "Lab 3: N Queens",
        "CS 201 - Assignment 2",
        "N-Queens v1.0",
    ],
    prompts: &[
        "Enter the number of queens: ",
        "Enter N: ",
        "Enter the value of n: ",
        "Board size? ",
        "n = ",
        "How many queens? ",
        "Enter board size (4-20): ",
        "Please enter the size of the board (N >= 4): ",
        "Enter number of Queens:",
    ],
    numbered: &[
        "Solution {i}:",
        "Solution #{i}:",
        "Solution {i}",
        "Solution #{i}",
        "Board {i}:",
        "Solution No. {i}:",
        "SOLUTION {i}",
        "Solution number {i} :",
        "Found solution {i}:",
        "Solution {i} of {b}:",
        "Arrangement {i}:",
        "Answer: {i}",
        "No.{i}",
        "Solution {i}/{b}",
        "Case #{i}:",
        "Solution {i} (after {x} steps):",
    ],
    unnumbered: &[
        "Solution:",
        "Solution found:",
        "Board:",
        "Queens:",
        "Found a solution!",
        "Result:",
        "Queen positions:",
        "Solution for {n} queens:",
        "One possible solution is:",
        "solution =",
        "Solution found in {x} steps:",
    ],
    totals: &[
        "Total solutions: {t}",
        "Found {t} solutions",
        "Number of solutions: {t}",
        "{t} solutions found.",
        "Total: {t}",
        "Total number of solutions = {t}",
        "There are {t} solutions for {n} queens.",
        "Total solutions for N={n}: {t}",
        "Found {t} solution(s) in {s} seconds",
        "count = {t}",
        "Solutions: {t}",
        "The {n}-queens problem has {t} solutions.",
        "{t} solutions",
        "Found {t} solutions for a {n}x{n} board:",
        "N={n}, solutions={t}, time={s}s",
    ],
    statistics: &[
        "Time taken: {s} seconds",
        "Elapsed time: {x} ms",
        "Execution time: {s}s",
        "Nodes visited: {x}",
        "Backtracks: {x}",
        "Done.",
        "Recursive calls: {x}",
        "--- {s} seconds ---",
        "Iterations: {x}, restarts: {x}",
        "Conflicts: 0",
        "Time: 0:00:0{s}",
        "Solved in {x} steps ({s} s)",
        "True",
        "Memory: {x} KB",
        "Time: {s}e-05",
        "{s}",
    ],
};

const OTHERS: &[Words] = &[
    Words {
        titles: &["Problema de las {n} reinas", "Tablero de {n}x{n}"],
        prompts: &["Ingrese el número de reinas: ", "Introduce N: "],
        numbered: &["Solución {i}:", "Solucion #{i}", "Solución número {i}:"],
        unnumbered: &["Solución encontrada:", "Tablero:"],
        totals: &["Total de soluciones: {t}", "Se encontraron {t} soluciones para {n} reinas."],
        statistics: &["Tiempo de ejecución: {s} segundos", "Nodos explorados: {x}"],
    },
    Words {
        titles: &["Problema das {n} rainhas"],
        prompts: &["Digite o número de rainhas: "],
        numbered: &["Solução {i}:", "{i}ª solução:"],
        unnumbered: &["Solução:", "Tabuleiro:"],
        totals: &["Total de soluções: {t}", "Foram encontradas {t} soluções"],
        statistics: &["Tempo: {s} s", "Iterações: {x}"],
    },
    Words {
        titles: &["Problème des {n} reines"],
        prompts: &["Entrez le nombre de reines : "],
        numbered: &["Solution n°{i} :", "Solution {i} :"],
        unnumbered: &["Solution trouvée :", "Échiquier :"],
        totals: &["Nombre de solutions : {t}", "Il y a {t} solutions."],
        statistics: &["Temps d'exécution : {s} s", "Nœuds visités : {x}"],
    },
    Words {
        titles: &["{n}-Damen-Problem", "Damenproblem für n = {n}"],
        prompts: &["Anzahl der Damen: ", "Brettgröße eingeben: "],
        numbered: &["Lösung {i}:", "{i}. Lösung:", "Loesung Nr. {i}"],
        unnumbered: &["Lösung gefunden:", "Brett:"],
        totals: &["Anzahl der Lösungen: {t}", "Es gibt {t} Lösungen."],
        statistics: &["Laufzeit: {x} ms", "Dauer: 0,{x} Sekunden"],
    },
    Words {
        titles: &["Problema delle {n} regine"],
        prompts: &["Inserisci il numero di regine: "],
        numbered: &["Soluzione {i}:", "Soluzione n. {i}"],
        unnumbered: &["Soluzione trovata:"],
        totals: &["Soluzioni trovate: {t}", "Totale soluzioni: {t}"],
        statistics: &["Tempo impiegato: {s} secondi"],
    },
    Words {
        titles: &["Задача о {n} ферзях"],
        prompts: &["Введите размер доски: ", "Введите N: "],
        numbered: &["Решение {i}:", "Решение №{i}", "Вариант {i}:"],
        unnumbered: &["Решение:", "Расстановка:"],
        totals: &["Всего решений: {t}", "Найдено решений: {t}"],
        statistics: &["Время выполнения: {s} сек.", "Шагов: {x}"],
    },
    Words {
        titles: &["Problem {n} hetmanów"],
        prompts: &["Podaj liczbę hetmanów: "],
        numbered: &["Rozwiązanie {i}:", "Rozwiązanie nr {i}"],
        unnumbered: &["Rozwiązanie:"],
        totals: &["Liczba rozwiązań: {t}"],
        statistics: &["Czas: {x} ms"],
    },
    Words {
        titles: &["{n} Vezir Problemi"],
        prompts: &["Vezir sayısını giriniz: "],
        numbered: &["Çözüm {i}:", "{i}. çözüm"],
        unnumbered: &["Çözüm:"],
        totals: &["Toplam çözüm sayısı: {t}", "{t} çözüm bulundu."],
        statistics: &["Süre: {s} saniye"],
    },
    Words {
        titles: &["{n}皇后问题"],
        prompts: &["请输入皇后的个数：", "请输入n:"],
        numbered: &["第{i}种解法：", "解 {i}:", "方案{i}：", "第 {i} 个解"],
        unnumbered: &["找到一个解：", "结果："],
        totals: &["共有{t}种解法", "{n}皇后问题共有 {t} 个解", "总数：{t}"],
        statistics: &["耗时：{x}毫秒", "运行时间: {s} 秒"],
    },
    Words {
        titles: &["{n}クイーン問題"],
        prompts: &["Nを入力してください: "],
        numbered: &["解 {i}:", "{i}番目の解", "解{i}"],
        unnumbered: &["解:"],
        totals: &["解の総数: {t}", "解は{t}個あります"],
        statistics: &["実行時間: {s}秒"],
    },
    Words {
        titles: &["{n}-퀸 문제"],
        prompts: &["N을 입력하세요: "],
        numbered: &["해 {i}:", "{i}번째 해"],
        unnumbered: &["결과:"],
        totals: &["총 해의 개수: {t}", "총 {t}개의 해"],
        statistics: &["실행 시간: {s}초"],
    },
];

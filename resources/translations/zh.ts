<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
<context>
    <name></name>
    <message>
        <source>it is read-only, or not an ordinary file</source>
        <translation>它是只读的，或者不是普通文件</translation>
    </message>
    <message>
        <source>Could not write “{name}”: {reason}.</source>
        <translation>无法写入“{name}”：{reason}。</translation>
    </message>
    <message>
        <source>it is open in another program, such as Excel. Close it there and try again</source>
        <translation>它正被其他程序（例如 Excel）打开。请先在那里关闭它，然后重试</translation>
    </message>
    <message>
        <source>it is larger than 1 GB</source>
        <translation>文件超过 1 GB</translation>
    </message>
    <message>
        <source>“{name}” is not a .py file or an .ipynb notebook.</source>
        <translation>“{name}”不是 .py 文件，也不是 .ipynb 笔记本。</translation>
    </message>
    <message>
        <source>Could not read “{name}”: {reason}.</source>
        <translation>无法读取“{name}”：{reason}。</translation>
    </message>
    <message>
        <source>“{name}” is over {most} MB. If it is a notebook, clear its outputs.</source>
        <translation>“{name}”超过了 {most} MB。如果是笔记本，请先清除输出。</translation>
    </message>
    <message>
        <source>“{name}” is not text.</source>
        <translation>“{name}”不是文本文件。</translation>
    </message>
    <message>
        <source>“{name}” is damaged, or is not a Jupyter notebook.</source>
        <translation>“{name}”已损坏，或者不是 Jupyter 笔记本。</translation>
    </message>
    <message>
        <source>“{name}” is damaged, or is not a Logit Lab file ({reason}).</source>
        <translation>“{name}”已损坏，或者不是 Logit Lab 文件（{reason}）。</translation>
    </message>
    <message>
        <source>“{name}” was saved by a newer Logit Lab (format {version}). Update to open it.</source>
        <translation>“{name}”由更新版本的 Logit Lab 保存（格式 {version}）。请升级后再打开。</translation>
    </message>
    <message>
        <source>This work is too large to open again. Remove pinned runs, or Reset.</source>
        <translation>当前内容过大，保存后将无法再打开。请移除保留的结果，或先重置。</translation>
    </message>
    <message>
        <source>There are no points to export.</source>
        <translation>没有可导出的数据点。</translation>
    </message>
    <message>
        <source>“{name}” is not one of: {choices}.</source>
        <translation>“{name}”不在可选范围内：{choices}。</translation>
    </message>
    <message>
        <source>There is no lesson “{name}”. Choose from 1 to {last}, or name a lesson file.</source>
        <translation>没有课程“{name}”。请在 1 到 {last} 之间选择，或指定一个课程文件。</translation>
    </message>
    <message>
        <source>This hand-in is too large. Start its longest runs again.</source>
        <translation>作业文件过大。请把训练步数最多的几题重新做一遍。</translation>
    </message>
    <message>
        <source>it is not an ordinary file</source>
        <translation>它不是普通文件</translation>
    </message>
    <message>
        <source>it is larger than 50 MB</source>
        <translation>文件超过 50 MB</translation>
    </message>
    <message>
        <source>The hand-in is from a newer Logit Lab (format {version}). Update to open it.</source>
        <translation>这份作业来自更新版本的 Logit Lab（格式 {version}），请升级后再打开。</translation>
    </message>
    <message>
        <source>The file is damaged, or is not a hand-in ({reason}).</source>
        <translation>文件已损坏，或不是作业文件（{reason}）。</translation>
    </message>
    <message>
        <source>Could not open the lesson “{name}”: {reason}</source>
        <translation>无法打开课程“{name}”：{reason}</translation>
    </message>
    <message>
        <source>A copy for students is an assignment, and has no answers or replies.</source>
        <translation>学生版必须是作业，且不能含有答案或回复。</translation>
    </message>
    <message>
        <source>The limit is {most:,} bytes.</source>
        <translation>上限为 {most:,} 字节。</translation>
    </message>
    <message>
        <source>The file must be text in UTF-8.</source>
        <translation>文件必须是 UTF-8 文本。</translation>
    </message>
    <message>
        <source>The file is nested too deeply.</source>
        <translation>文件的嵌套层数过多。</translation>
    </message>
    <message>
        <source>This is not valid TOML: {reason}.</source>
        <translation>这不是有效的 TOML：{reason}。</translation>
    </message>
    <message>
        <source>A title needs from 1 to {most} characters.</source>
        <translation>标题须为 1 到 {most} 个字符。</translation>
    </message>
    <message>
        <source>“{name}” needs two classes, and this scene has {count}.</source>
        <translation>“{name}”只适用于两个类别，而这个场景有 {count} 个。</translation>
    </message>
    <message>
        <source>A question needs at least two choices, and a right one.</source>
        <translation>选择题至少要有两个选项，并且要有正确选项。</translation>
    </message>
    <message>
        <source>A task needs exactly one of a goal, an answer, choices and code.</source>
        <translation>一个任务必须恰好有目标、答案、选项和代码中的一种。</translation>
    </message>
    <message>
        <source>“{name}” needs a min, a max, or both with min at most max.</source>
        <translation>“{name}”需要 min、max 或两者，且 min 不能大于 max。</translation>
    </message>
    <message>
        <source>A lesson may have {points:,} points in a table, and {cells:,} cells.</source>
        <translation>课程中每个表格最多 {points:,} 个点，全部数据最多 {cells:,} 个单元格。</translation>
    </message>
    <message>
        <source>Points must be all single numbers or all pairs.</source>
        <translation>数据点必须全是单个数，或全是数对。</translation>
    </message>
    <message>
        <source>Data from an example has no table, rows or points of its own.</source>
        <translation>取自示例的数据不能再有自己的表格、数据行或点。</translation>
    </message>
    <message>
        <source>Data with columns has rows, and no table or points.</source>
        <translation>写了 columns 的数据应配 rows，不能再有表格或点。</translation>
    </message>
    <message>
        <source>Data is either a table, or points with their axes.</source>
        <translation>数据要么是表格，要么是数据点及其坐标轴，不能混用。</translation>
    </message>
    <message>
        <source>Each row needs a number or a level&apos;s number for each column, then its class: 0, 1, …</source>
        <translation>每一行需要为每一列给出一个数或水平的编号，最后是它的类别：0、1、…</translation>
    </message>
    <message>
        <source>The data has {count} classes to name.</source>
        <translation>这份数据有 {count} 个类别需要命名。</translation>
    </message>
    <message>
        <source>“{key}” needs “{kind}”.</source>
        <translation>“{key}”必须与“{kind}”一起使用。</translation>
    </message>
    <message>
        <source>Words in a formula can hold only Latin letters and digits.</source>
        <translation>公式中的文字只能使用拉丁字母和数字。</translation>
    </message>
    <message>
        <source>A formula cannot use “{token}”.</source>
        <translation>公式中不能使用“{token}”。</translation>
    </message>
    <message>
        <source>The formula is too intricate. Split it into several.</source>
        <translation>公式过于复杂，请拆成几个。</translation>
    </message>
    <message>
        <source>The formula&apos;s brackets do not pair up.</source>
        <translation>公式中的括号不配对。</translation>
    </message>
    <message>
        <source>There is no column {number}.</source>
        <translation>没有第 {number} 列。</translation>
    </message>
    <message>
        <source>“{name}” has only one level in the rows in use, so it gives no term.</source>
        <translation>在所用的行中“{name}”只有一个水平，构不成任何项。</translation>
    </message>
    <message>
        <source>That makes {count:,} terms, and the limit is {most}. Use fewer features, levels or interactions, or a lower degree.</source>
        <translation>这样会有 {count:,} 项，而上限是 {most} 项。请减少特征、水平或交互项，或降低次数。</translation>
    </message>
    <message>
        <source>{classes} classes with {count} terms make {size:,} weights, and the limit is {most:,}.</source>
        <translation>{classes} 个类别、{count} 个项共有 {size:,} 个权重，而上限是 {most:,}。</translation>
    </message>
    <message>
        <source>{points:,} points × {count} terms is past the limit of {most:,}.</source>
        <translation>{points:,} 个点 × {count} 项超出了上限 {most:,}。</translation>
    </message>
    <message>
        <source>Only held-out points would have {name} = {level}, so the model could not learn that level.</source>
        <translation>只有验证集的点才有 {name} = {level}，模型学不到这个水平。</translation>
    </message>
    <message>
        <source>“{name}” has {count:,} different values; a category may have {most}.</source>
        <translation>“{name}”有 {count:,} 个不同的值，而分类变量最多 {most} 个。</translation>
    </message>
    <message>
        <source>“{name}” is a category, so it has no logarithm, power or bands.</source>
        <translation>“{name}”是分类变量，不能取对数、乘方或分段。</translation>
    </message>
    <message>
        <source>Only rows where {rule} are in use, so a point cannot go there.</source>
        <translation>当前只使用满足 {rule} 的行，所以点不能放在那里。</translation>
    </message>
    <message>
        <source>Squared error is for two classes. More use cross-entropy.</source>
        <translation>平方误差只用于两个类别。更多类别使用交叉熵。</translation>
    </message>
    <message>
        <source>The L1 penalty is for two classes. More use L2.</source>
        <translation>L1 惩罚只用于两个类别。更多类别使用 L2。</translation>
    </message>
    <message>
        <source>There is no class {label}.</source>
        <translation>没有类别 {label}。</translation>
    </message>
    <message>
        <source>The starting weights need {count} numbers ({names}), not {given}.</source>
        <translation>初始权重需要 {count} 个数（{names}），而不是 {given} 个。</translation>
    </message>
    <message>
        <source>Weights must be numbers between −{most:g} and {most:g}.</source>
        <translation>权重必须是 −{most:g} 到 {most:g} 之间的数。</translation>
    </message>
    <message>
        <source>There are no points to train on.</source>
        <translation>没有可用于训练的数据点。</translation>
    </message>
    <message>
        <source>Accuracy {accuracy}: {right:,} of the {count:,} labelled cases.</source>
        <translation>准确率 {accuracy}：{count:,} 个有标签的样本中 {right:,} 个正确。</translation>
    </message>
    <message>
        <source>Several sheets hold a table. Save the test sheet by itself.</source>
        <translation>有多个工作表含有表格。请把测试用的工作表单独保存。</translation>
    </message>
    <message>
        <source>There is no accuracy: {reason}</source>
        <translation>无法计算准确率：{reason}</translation>
    </message>
    <message>
        <source>“{value}” in the column “{name}” on line {line} is a level that no training point has.</source>
        <translation>第 {line} 行“{name}”列的“{value}”是训练点中没有的水平。</translation>
    </message>
    <message>
        <source>The model has seen only rows where {rules}.</source>
        <translation>模型只见过满足 {rules} 的行。</translation>
    </message>
    <message>
        <source> on line {line}</source>
        <translation>在文件第 {line} 行</translation>
    </message>
    <message>
        <source>Rows with no prediction, for a missing or unusable value: {count:,}.</source>
        <translation>因值缺失或不可用而没有预测的行：{count:,}。</translation>
    </message>
    <message>
        <source>The column “{name}” has no value that the model can use.</source>
        <translation>“{name}”列没有模型能用的值。</translation>
    </message>
    <message>
        <source>Rows left out for lack of a usable class or feature: {count} (lines: {lines}).</source>
        <translation>因缺少可用的类别或特征而未使用的行：{count} 行（行号：{lines}）。</translation>
    </message>
    <message>
        <source> in row {row}</source>
        <translation>在第 {row} 行数据中</translation>
    </message>
    <message>
        <source>The limit is {most} classes.</source>
        <translation>最多 {most} 个类别。</translation>
    </message>
    <message>
        <source>A model needs at least two classes.</source>
        <translation>模型至少需要两个类别。</translation>
    </message>
    <message>
        <source>The limit is {most:,} points.</source>
        <translation>最多只能有 {most:,} 个点。</translation>
    </message>
    <message>
        <source>Coordinates must be numbers between −{most:g} and {most:g}.</source>
        <translation>坐标必须是 −{most:g} 到 {most:g} 之间的数。</translation>
    </message>
    <message>
        <source>No straight line fits. Raise the degree under Model.</source>
        <translation>直线分不开这些点。请在“模型”中提高次数。</translation>
    </message>
    <message>
        <source>Separate blobs</source>
        <translation>可分的两簇点</translation>
    </message>
    <message>
        <source>A straight line can get every point right.</source>
        <translation>一条直线就能把所有点分对。</translation>
    </message>
    <message>
        <source>Overlapping blobs</source>
        <translation>重叠的两簇点</translation>
    </message>
    <message>
        <source>Some mistakes remain, and the cost has one lowest point.</source>
        <translation>总有些点会分错，代价有唯一的最低点。</translation>
    </message>
    <message>
        <source>Unequal classes</source>
        <translation>类别不平衡</translation>
    </message>
    <message>
        <source>Accuracy flatters when one class is rare. See Metrics.</source>
        <translation>某一类很少时，准确率会虚高。请看“指标”面板。</translation>
    </message>
    <message>
        <source>An outlier</source>
        <translation>一个离群点</translation>
    </message>
    <message>
        <source>Drag the stray point to see its pull.</source>
        <translation>拖动那个离群点，看看它的影响。</translation>
    </message>
    <message>
        <source>Rings</source>
        <translation>同心环</translation>
    </message>
    <message>
        <source>Moons</source>
        <translation>双月形</translation>
    </message>
    <message>
        <source>XOR</source>
        <translation>异或（XOR）</translation>
    </message>
    <message>
        <source>Six points on a line</source>
        <translation>数轴上的六个点</translation>
    </message>
    <message>
        <source>One feature, and few enough points to check by hand.</source>
        <translation>只有一个特征，点也很少，可以手算验证。</translation>
    </message>
    <message>
        <source>Squared error: two minima</source>
        <translation>平方误差：两个极小值</translation>
    </message>
    <message>
        <source>Descent ends in the worse of two dips. Cross-entropy has only one.</source>
        <translation>梯度下降停在两个低谷中较差的那个；交叉熵只有一个低谷。</translation>
    </message>
    <message>
        <source>Squared error: a confidently wrong start</source>
        <translation>平方误差：错得离谱的起点</translation>
    </message>
    <message>
        <source>Squared error stalls here. Cross-entropy recovers.</source>
        <translation>平方误差在这里停滞不前，交叉熵却能纠正过来。</translation>
    </message>
    <message>
        <source>Palmer penguins</source>
        <translation>帕尔默企鹅</translation>
    </message>
    <message>
        <source>Berkeley admissions</source>
        <translation>伯克利研究生录取</translation>
    </message>
    <message>
        <source>Iris flowers</source>
        <translation>鸢尾花</translation>
    </message>
    <message>
        <source>Three blobs</source>
        <translation>三团点</translation>
    </message>
    <message>
        <source>Each class has a score, and the highest wins.</source>
        <translation>每个类别都有自己的得分 z，最高者胜出。</translation>
    </message>
    <message>
        <source>All three penguins</source>
        <translation>三种企鹅</translation>
    </message>
    <message>
        <source>All three irises</source>
        <translation>三种鸢尾花</translation>
    </message>
    <message>
        <source>Handwritten digits</source>
        <translation>手写数字</translation>
    </message>
    <message>
        <source>The example “{name}” has no columns to choose.</source>
        <translation>示例“{name}”没有可选的列。</translation>
    </message>
    <message>
        <source>The learning rate alpha must be above 0 and at most {most:g}.</source>
        <translation>学习率 α 必须大于 0，且不超过 {most:g}。</translation>
    </message>
    <message>
        <source>The threshold must lie between 0 and 1.</source>
        <translation>阈值必须介于 0 和 1 之间。</translation>
    </message>
    <message>
        <source>The model needs at least one feature.</source>
        <translation>模型至少需要一个特征。</translation>
    </message>
    <message>
        <source>A feature is not a column, or is chosen twice.</source>
        <translation>有特征不是表中的列，或被选了两次。</translation>
    </message>
    <message>
        <source>An interaction needs two different columns, and is given once.</source>
        <translation>交互项需要两个不同的列，且不能重复指定。</translation>
    </message>
    <message>
        <source>The hold-out set is only one of a share, a rule and a table.</source>
        <translation>验证集只能是随机比例、规则和第二张表中的一种。</translation>
    </message>
    <message>
        <source>The L1 penalty works with plain descent or Newton, not with “{name}”.</source>
        <translation>L1 正则化只能配合梯度下降或牛顿法，不能用“{name}”。</translation>
    </message>
    <message>
        <source>The setting “{name}” must be from {least} to {most}, not {value}.</source>
        <translation>设置“{name}”必须在 {least} 到 {most} 之间，不能是 {value}。</translation>
    </message>
    <message>
        <source>The weights blew up because α is too high; this is the last finite step.</source>
        <translation>α 太大，权重发散了；这是数值溢出前的最后一步。</translation>
    </message>
    <message>
        <source>Restart with a safe α</source>
        <translation>用安全的 α 重新开始</translation>
    </message>
    <message>
        <source>The cost rises or swings because α is too high: each step jumps over the valley.</source>
        <translation>α 太大，每一步都越过了最低点，所以代价上升或来回振荡。</translation>
    </message>
    <message>
        <source>Rounding keeps training from the optimum: the values of {names} are too extreme.</source>
        <translation>舍入误差使训练到不了最优解：{names} 的取值过于极端。</translation>
    </message>
    <message>
        <source>Leave out {name}</source>
        <translation>去掉 {name}</translation>
    </message>
    <message>
        <source>Use Newton&apos;s method</source>
        <translation>改用牛顿法</translation>
    </message>
    <message>
        <source>Restart with α = {alpha}</source>
        <translation>以 α = {alpha} 重新开始</translation>
    </message>
    <message>
        <source>Set α = {alpha}</source>
        <translation>设 α = {alpha}</translation>
    </message>
    <message>
        <source>Set λ = {lam}</source>
        <translation>设 λ = {lam}</translation>
    </message>
    <message>
        <source>Set λ = {lam} and α = {alpha}</source>
        <translation>设 λ = {lam}、α = {alpha}</translation>
    </message>
    <message>
        <source>The hold-out cost is rising while the training cost falls: the model overfits.</source>
        <translation>训练代价在下降，验证集代价却在上升：模型过拟合了。</translation>
    </message>
    <message>
        <source>Squared error is stuck: its gradient vanishes on confident mistakes.</source>
        <translation>平方误差卡住了：在错得很离谱的点上，它的梯度几乎为零。</translation>
    </message>
    <message>
        <source>Use cross-entropy</source>
        <translation>改用交叉熵</translation>
    </message>
    <message>
        <source>Restart with cross-entropy and α = {alpha}</source>
        <translation>改用交叉熵，以 α = {alpha} 重新开始</translation>
    </message>
    <message>
        <source>Only one class occurs where {names}, so no finite weight is best.</source>
        <translation>{names} 的样本全属于同一类别，所以最优权重不是有限值。</translation>
    </message>
    <message>
        <source>Descent is crawling along a flat valley. Newton&apos;s method needs a few steps.</source>
        <translation>梯度下降正沿着平坦的山谷缓慢爬行，牛顿法只需几步。</translation>
    </message>
    <message>
        <source>“{names}” is the same for every point, so it cannot tell the classes apart.</source>
        <translation>所有点的“{names}”都相同，无法用它区分类别。</translation>
    </message>
    <message>
        <source>The terms {names} repeat each other, so many weights fit equally well.</source>
        <translation>{names} 这几项彼此重复（完全共线），许多组权重拟合得一样好。</translation>
    </message>
    <message>
        <source>The classes only touch, so there is no finite optimum: the weights keep growing.</source>
        <translation>两类只在边界上有重合，最优解不存在，所以权重会一直增大。</translation>
    </message>
    <message>
        <source>All training points are right! With no finite optimum, weights keep growing.</source>
        <translation>训练点全部分对了！最优解不存在，权重会一直增大。</translation>
    </message>
    <message>
        <source>Every point is on its side! With no finite optimum, the weights keep growing.</source>
        <translation>所有点都分对了！最优解不存在，权重会一直增大。</translation>
    </message>
    <message>
        <source>Descent crawls because the features&apos; scales make the valley long and thin.</source>
        <translation>特征的尺度使代价曲面形成狭长的山谷，所以梯度下降十分缓慢。</translation>
    </message>
    <message>
        <source>Standardise and restart</source>
        <translation>标准化并重新开始</translation>
    </message>
    <message>
        <source>Standardise</source>
        <translation>标准化</translation>
    </message>
    <message>
        <source>other data {number}</source>
        <translation>其他数据 {number}</translation>
    </message>
    <message>
        <source>this data</source>
        <translation>当前数据</translation>
    </message>
    <message>
        <source>start {number}</source>
        <translation>起点 {number}</translation>
    </message>
    <message>
        <source>step {step:,}</source>
        <translation>第 {step:,} 步</translation>
    </message>
    <message>
        <source>The number of folds must be from 2 to {most:,}.</source>
        <translation>折数必须在 2 到 {most:,} 之间。</translation>
    </message>
    <message>
        <source>The speed must be a number above 0, or max.</source>
        <translation>速度必须是大于 0 的数，或 max。</translation>
    </message>
    <message>
        <source>The number of steps must be from 0 to {most:,}.</source>
        <translation>步数必须在 0 到 {most:,} 之间。</translation>
    </message>
    <message>
        <source>The cost of a mistake must be from {least:g} to {most:g}.</source>
        <translation>误判成本必须在 {least:g} 到 {most:g} 之间。</translation>
    </message>
    <message>
        <source>A view&apos;s range, axes or angles are impossible.</source>
        <translation>视图的范围、坐标轴或角度无效。</translation>
    </message>
    <message>
        <source>The decimal mark must be a point or a comma.</source>
        <translation>小数点必须是句点或逗号。</translation>
    </message>
    <message>
        <source>Lines skipped as titles, headers, comments or units: {count} (lines: {lines}).</source>
        <translation>已跳过 {count} 行标题、表头、注释或单位（行号：{lines}）。</translation>
    </message>
    <message>
        <source>Lines skipped as totals or averages: {count} (lines: {lines}).</source>
        <translation>有 {count} 行是合计或平均值，已跳过（行号：{lines}）。</translation>
    </message>
    <message>
        <source>One class against the rest needs class 1, and no class 0.</source>
        <translation>“一对其余”需要指定类别 1，且不指定类别 0。</translation>
    </message>
    <message>
        <source>Give --against-rest with --positive, and without --negative.</source>
        <translation>--against-rest 须与 --positive 同用，且不能与 --negative 同用。</translation>
    </message>
    <message>
        <source>The column “{name}” is empty or has too many different values to be the label.</source>
        <translation>列“{name}”是空的，或不同取值太多，不能作标签。</translation>
    </message>
    <message>
        <source>Choose the label with --y.</source>
        <translation>请用 --y 选择标签列。</translation>
    </message>
    <message>
        <source>No row has both a class and a value for each feature.</source>
        <translation>没有哪一行同时具有类别和所有特征的值。</translation>
    </message>
    <message>
        <source>not {name}</source>
        <translation>非 {name}</translation>
    </message>
    <message>
        <source>The column “{name}” has more than {most} classes, which is the limit.</source>
        <translation>“{name}”列的类别超过了 {most} 个的上限。</translation>
    </message>
    <message>
        <source>The usable rows have only one class in the column “{name}”, “{value}”; two are needed.</source>
        <translation>可用的行在列“{name}”中只有一个类别“{value}”，但需要两个类别。</translation>
    </message>
    <message>
        <source>“{value}” cannot be both class 0 and class 1.</source>
        <translation>“{value}”不能既是类别 0 又是类别 1。</translation>
    </message>
    <message>
        <source>Keep them all with --multiclass softmax; or choose two with --positive and --negative, one with --positive and --against-rest, or another label with --y.</source>
        <translation>用 --multiclass softmax 保留全部类别；或用 --positive 和 --negative 选两个，用 --positive 和 --against-rest 选一个，或用 --y 另选标签。</translation>
    </message>
    <message>
        <source>The column “{name}” has {count} classes: {classes}.</source>
        <translation>列“{name}”有 {count} 个类别：{classes}。</translation>
    </message>
    <message>
        <source>Very few rows have the class “{name}” (lines: {lines}). Is it a typing slip?</source>
        <translation>类别“{name}”的行极少（行号：{lines}）。是不是输入有误？</translation>
    </message>
    <message>
        <source>The table does not say which class is 1; “{name}” is taken.</source>
        <translation>表格没有说明哪一类是类别 1；现取“{name}”。</translation>
    </message>
    <message>
        <source>For the other, give {options}.</source>
        <translation>要取另一类，请给出 {options}。</translation>
    </message>
    <message>
        <source>For the other, choose Edit &gt; Swap the classes.</source>
        <translation>要取另一类，请选择“编辑 &gt; 交换类别”。</translation>
    </message>
    <message>
        <source>No usable row has the class “{value}” in the column “{name}”.</source>
        <translation>在列“{name}”中，没有可用的行属于类别“{value}”。</translation>
    </message>
    <message>
        <source>Give --positive and --negative from: {classes}.</source>
        <translation>请从这些类别中选择 --positive 和 --negative：{classes}。</translation>
    </message>
    <message>
        <source>Column {number}</source>
        <translation>第 {number} 列</translation>
    </message>
    <message>
        <source>Line {line} has {names} names, but the rows have {cells} cells.</source>
        <translation>第 {line} 行有 {names} 个列名，但数据行有 {cells} 个单元格。</translation>
    </message>
    <message>
        <source>Give --header to name the first columns, --no-header to skip the line, or another --separator.</source>
        <translation>请用 --header 为前几列命名，用 --no-header 跳过该行，或另选 --separator。</translation>
    </message>
    <message>
        <source>Line {line} is read as column names.</source>
        <translation>第 {line} 行已作为列名读取。</translation>
    </message>
    <message>
        <source>Line {line} may be column names or a row of data.</source>
        <translation>第 {line} 行可能是列名，也可能是数据。</translation>
    </message>
    <message>
        <source>Give --header or --no-header.</source>
        <translation>请给出 --header 或 --no-header。</translation>
    </message>
    <message>
        <source>{path} is a folder, not a file.</source>
        <translation>{path} 是文件夹，不是文件。</translation>
    </message>
    <message>
        <source>The file {path} does not exist.</source>
        <translation>文件 {path} 不存在。</translation>
    </message>
    <message>
        <source>The file {path} cannot be read: {reason}.</source>
        <translation>无法读取文件 {path}：{reason}。</translation>
    </message>
    <message>
        <source>The table is empty.</source>
        <translation>表格是空的。</translation>
    </message>
    <message>
        <source>The separator must be a comma, semicolon, tab, bar or blank.</source>
        <translation>分隔符必须是逗号、分号、制表符、竖线或空格。</translation>
    </message>
    <message>
        <source>The file cannot be read as {encoding}.</source>
        <translation>无法按 {encoding} 编码读取该文件。</translation>
    </message>
    <message>
        <source>Give --encoding, such as utf-8, utf-16, gb18030 or cp1252.</source>
        <translation>请用 --encoding 指定编码，如 utf-8、utf-16、gb18030 或 cp1252。</translation>
    </message>
    <message>
        <source>The file is read as {encoding}.</source>
        <translation>文件按 {encoding} 编码读取。</translation>
    </message>
    <message>
        <source>If its text looks garbled, give another --encoding.</source>
        <translation>若文字出现乱码，请用 --encoding 另选编码。</translation>
    </message>
    <message>
        <source>If its text looks garbled, choose the encoding under File &gt; Import a table.</source>
        <translation>若文字出现乱码，请在“文件 &gt; 导入表格”中选择编码。</translation>
    </message>
    <message>
        <source>Only the sheet “{sheet}” is read.</source>
        <translation>只读取了工作表“{sheet}”。</translation>
    </message>
    <message>
        <source>Several sheets hold a table.</source>
        <translation>有多个工作表含有表格。</translation>
    </message>
    <message>
        <source>No sheet is called “{name}”.</source>
        <translation>没有名为“{name}”的工作表。</translation>
    </message>
    <message>
        <source>Choose one of the workbook&apos;s sheets with --sheet: {sheets}.</source>
        <translation>请用 --sheet 选择一个工作表：{sheets}。</translation>
    </message>
    <message>
        <source>The column “{name}” is not a category, so it has no reference level.</source>
        <translation>列“{name}”不是分类变量，因此没有参照水平。</translation>
    </message>
    <message>
        <source>Name it with --category.</source>
        <translation>请用 --category 指定该列。</translation>
    </message>
    <message>
        <source>The column “{name}” has no level “{value}”. Its levels are: {levels}.</source>
        <translation>列“{name}”没有水平“{value}”。它的水平有：{levels}。</translation>
    </message>
    <message>
        <source>The column “{name}” cannot be a category: every row has another value, such as “{value}” on line {line}.</source>
        <translation>列“{name}”不能作分类变量：每一行的值都不同，如第 {line} 行的“{value}”。</translation>
    </message>
    <message>
        <source>The column “{name}” is empty.</source>
        <translation>列“{name}”是空的。</translation>
    </message>
    <message>
        <source>In the column “{name}”, it is unclear whether the mark in “{value}” starts the decimals.</source>
        <translation>在列“{name}”中，无法确定“{value}”里的符号是不是小数点。</translation>
    </message>
    <message>
        <source>Give the decimal mark with --decimal . or --decimal ,</source>
        <translation>请用 --decimal . 或 --decimal , 指定小数点。</translation>
    </message>
    <message>
        <source>Choose the decimal mark in the import preview.</source>
        <translation>请在导入预览中选择小数点。</translation>
    </message>
    <message>
        <source>The value {value} in the column “{name}” on line {line} is too large: the limit is ±{limit}.</source>
        <translation>第 {line} 行、列“{name}”中的数值 {value} 过大，上限为 ±{limit}。</translation>
    </message>
    <message>
        <source>The column “{name}” has too many different values to be a category: “{value}” on line {line} goes past the limit of {most}.</source>
        <translation>列“{name}”的不同取值太多，不能作分类变量：第 {line} 行的“{value}”超出了 {most} 个的上限。</translation>
    </message>
    <message>
        <source>Columns that are not used: {columns}.</source>
        <translation>未使用的列：{columns}。</translation>
    </message>
    <message>
        <source>In the column “{name}”, “{value}” is read as {number}.</source>
        <translation>列“{name}”中的“{value}”按 {number} 读取。</translation>
    </message>
    <message>
        <source>The usable rows have only one class; two are needed.</source>
        <translation>可用的行只有一个类别；需要两个。</translation>
    </message>
    <message>
        <source>outcome</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Of two classes, class 0 is the reference.</source>
        <translation>只有两个类别时，类别 0 就是参照。</translation>
    </message>
    <message>
        <source>Choose it with --negative.</source>
        <translation>请用 --negative 选择它。</translation>
    </message>
    <message>
        <source>The counts in the column “{name}” make {count:,.0f} points; the limit is {most:,}.</source>
        <translation>列“{name}”中的频数合计 {count:,.0f} 个点；上限是 {most:,}。</translation>
    </message>
    <message>
        <source>Name fewer with --x.</source>
        <translation>请用 --x 少选一些。</translation>
    </message>
    <message>
        <source>{count:,} features are too many: a model may have {most} terms.</source>
        <translation>{count:,} 个特征太多了：模型最多可有 {most} 项。</translation>
    </message>
    <message>
        <source>{points:,} points with {count} features are too many: points × terms may reach {most:,}.</source>
        <translation>{points:,} 个点、{count} 个特征太多了：点数 × 项数最多为 {most:,}。</translation>
    </message>
    <message>
        <source>Not used, since it only numbers the rows: {columns}.</source>
        <translation>只是行号，因此未使用：{columns}。</translation>
    </message>
    <message>
        <source>Not used, since the counts already say it: {columns}.</source>
        <translation>可由计数算出，因此未使用：{columns}。</translation>
    </message>
    <message>
        <source>Text columns that are not used: {columns}.</source>
        <translation>未使用的文本列：{columns}。</translation>
    </message>
    <message>
        <source>To use one, name the features with --x.</source>
        <translation>如需使用，请用 --x 指定特征。</translation>
    </message>
    <message>
        <source>The table is too large to keep these spare columns: {columns}.</source>
        <translation>表格太大，这些未选用的列没有保留：{columns}。</translation>
    </message>
    <message>
        <source>Rows left out for a missing or non-finite cell: {count} (lines: {lines}).</source>
        <translation>有 {count} 行因单元格缺失或数值无穷而被略去（行号：{lines}）。</translation>
    </message>
    <message>
        <source>Rows left out for a non-number such as “{value}”: {count} (lines: {lines}).</source>
        <translation>有 {count} 行因含“{value}”等非数值而被略去（行号：{lines}）。</translation>
    </message>
    <message>
        <source>Rows left out for too few or too many cells: {count} (lines: {lines}).</source>
        <translation>有 {count} 行因单元格过少或过多而被略去（行号：{lines}）。</translation>
    </message>
    <message>
        <source>Rows left out for being of another class: {count} (lines: {lines}).</source>
        <translation>有 {count} 行因属于其他类别而被略去（行号：{lines}）。</translation>
    </message>
    <message>
        <source>A cell on line {line} has no closing quotation mark, or is too long.</source>
        <translation>第 {line} 行有单元格缺少右引号，或内容过长。</translation>
    </message>
    <message>
        <source>The columns are: {columns}.</source>
        <translation>现有的列：{columns}。</translation>
    </message>
    <message>
        <source>A power of “{name}” must be from −{most} to {most}, and neither 0 nor 1.</source>
        <translation>“{name}”的幂次必须在 −{most} 到 {most} 之间，且不能是 0 或 1。</translation>
    </message>
    <message>
        <source>The bands of “{name}” need 1 to {most} rising numbers, such as 30, 50.</source>
        <translation>“{name}”的分段需要 1 到 {most} 个递增的数，例如 30, 50。</translation>
    </message>
    <message>
        <source>No table found: there are no data rows with at least two columns.</source>
        <translation>未找到表格：没有至少含两列的数据行。</translation>
    </message>
    <message>
        <source>No table found: the file is damaged, locked, or neither text nor a workbook.</source>
        <translation>未找到表格：文件已损坏、已加密，或者既不是文本也不是工作簿。</translation>
    </message>
    <message>
        <source>The table is too large: the limits are {rows:,} rows, {columns:,} columns and {megabytes:,} MB once unpacked.</source>
        <translation>表格过大：上限为 {rows:,} 行、{columns:,} 列，解压后 {megabytes:,} MB。</translation>
    </message>
    <message>
        <source>Class {label}</source>
        <translation>类别 {label}</translation>
    </message>
    <message>
        <source>Cross-entropy</source>
        <translation>交叉熵</translation>
    </message>
    <message>
        <source>Squared error</source>
        <translation>平方误差</translation>
    </message>
    <message>
        <source>Plain descent</source>
        <translation>梯度下降</translation>
    </message>
    <message>
        <source>Momentum</source>
        <translation>动量法</translation>
    </message>
    <message>
        <source>Adam</source>
        <translation>Adam</translation>
    </message>
    <message>
        <source>Newton</source>
        <translation>牛顿法</translation>
    </message>
    <message>
        <source>Write bands as COL=A,B, such as age=30,50.</source>
        <translation>分段请写成 COL=A,B，例如 age=30,50。</translation>
    </message>
    <message>
        <source>A label by a rule is 1 where the rule holds, and counts no successes.</source>
        <translation>按规则得到的标签在规则成立时为 1，它不是成功次数。</translation>
    </message>
    <message>
        <source>Leave out --positive, --negative, --against-rest, --trials and --failures.</source>
        <translation>请去掉 --positive、--negative、--against-rest、--trials 和 --failures。</translation>
    </message>
    <message>
        <source>Rows left out for not having {rules}: {count} (lines: {lines}).</source>
        <translation>因不满足 {rules} 而排除的行：{count}（行号：{lines}）。</translation>
    </message>
    <message>
        <source> and </source>
        <translation> 且 </translation>
    </message>
    <message>
        <source>Only rows where {rules} were read.</source>
        <translation>只读入了满足 {rules} 的行。</translation>
    </message>
    <message>
        <source>Rows of {classes} are left out.</source>
        <translation>类别为 {classes} 的行已排除。</translation>
    </message>
    <message>
        <source>Softmax</source>
        <translation>Softmax</translation>
    </message>
    <message>
        <source>One against the rest</source>
        <translation>一对其余</translation>
    </message>
    <message>
        <source>scikit-learn: C = {c}, after a StandardScaler</source>
        <translation>scikit-learn：先用 StandardScaler，再取 C = {c}</translation>
    </message>
    <message>
        <source>scikit-learn: C = {c}</source>
        <translation>scikit-learn：C = {c}</translation>
    </message>
    <message>
        <source>{kind} penalty</source>
        <translation>{kind} 正则化</translation>
    </message>
    <message>
        <source>standardised</source>
        <translation>已标准化</translation>
    </message>
    <message>
        <source>not standardised</source>
        <translation>未标准化</translation>
    </message>
    <message>
        <source>categories: {names}</source>
        <translation>分类变量：{names}</translation>
    </message>
    <message>
        <source>against {levels}</source>
        <translation>参照水平 {levels}</translation>
    </message>
    <message>
        <source>no interaction</source>
        <translation>无交互项</translation>
    </message>
    <message>
        <source>columns as they are</source>
        <translation>各列保持原样</translation>
    </message>
    <message>
        <source>only rows where {rules}</source>
        <translation>只用满足 {rules} 的行</translation>
    </message>
    <message>
        <source>all rows</source>
        <translation>所有行</translation>
    </message>
    <message>
        <source>degree {degree}</source>
        <translation>{degree} 次</translation>
    </message>
    <message>
        <source>batch of {size}</source>
        <translation>批大小 {size}</translation>
    </message>
    <message>
        <source>full batch</source>
        <translation>全批量</translation>
    </message>
    <message>
        <source>{share} held out</source>
        <translation>留出 {share}</translation>
    </message>
    <message>
        <source>tested on {set}</source>
        <translation>用 {set} 验证</translation>
    </message>
    <message>
        <source>no test rule</source>
        <translation>无验证规则</translation>
    </message>
    <message>
        <source>no test table</source>
        <translation>无测试表</translation>
    </message>
    <message>
        <source>seed {seed}</source>
        <translation>随机种子 {seed}</translation>
    </message>
    <message>
        <source>threshold {value}</source>
        <translation>阈值 {value}</translation>
    </message>
    <message>
        <source>Play</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>Start or pause training</source>
        <translation>开始或暂停训练</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>单步</translation>
    </message>
    <message>
        <source>Make one step</source>
        <translation>训练一步</translation>
    </message>
    <message>
        <source>Step back</source>
        <translation>后退一步</translation>
    </message>
    <message>
        <source>Reset</source>
        <translation>重置</translation>
    </message>
    <message>
        <source>Go back to step 0</source>
        <translation>回到第 0 步</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>重做</translation>
    </message>
    <message>
        <source>Clear all points</source>
        <translation>清除所有点</translation>
    </message>
    <message>
        <source>Fit view</source>
        <translation>适应窗口</translation>
    </message>
    <message>
        <source>Pin this run</source>
        <translation>保留本次结果</translation>
    </message>
    <message>
        <source>Keep this run in view, to compare with the next</source>
        <translation>把本次结果留在图上，以便与下一次训练比较</translation>
    </message>
    <message>
        <source>Remove pinned runs</source>
        <translation>移除保留的结果</translation>
    </message>
    <message>
        <source>Click adds this class; right-click adds the other</source>
        <translation>单击添加这一类，右击添加另一类</translation>
    </message>
    <message>
        <source>Point</source>
        <translation>点</translation>
    </message>
    <message>
        <source>Add a class</source>
        <translation>添加类别</translation>
    </message>
    <message>
        <source>Remove the chosen class</source>
        <translation>删除所选类别</translation>
    </message>
    <message>
        <source>Click to add, drag to move, Shift-click to remove</source>
        <translation>单击添加，拖动移动，按住 Shift 单击删除</translation>
    </message>
    <message>
        <source>Brush</source>
        <translation>喷枪</translation>
    </message>
    <message>
        <source>Spray points</source>
        <translation>喷出一片点</translation>
    </message>
    <message>
        <source>Erase</source>
        <translation>橡皮擦</translation>
    </message>
    <message>
        <source>Wipe points away</source>
        <translation>擦除点</translation>
    </message>
    <message>
        <source>Click or type a new case, and see its P worked out</source>
        <translation>单击或输入一个新样本，查看 P 的计算过程</translation>
    </message>
    <message>
        <source>Log scale</source>
        <translation>对数坐标</translation>
    </message>
    <message>
        <source>Show the cost on a logarithmic scale</source>
        <translation>用对数坐标显示代价</translation>
    </message>
    <message>
        <source>Cost left to gain</source>
        <translation>与最优值之差</translation>
    </message>
    <message>
        <source>Show how far the cost is above its lowest, on a log scale</source>
        <translation>用对数坐标显示代价比最低值高多少</translation>
    </message>
    <message>
        <source>Show the optimum</source>
        <translation>显示最优解</translation>
    </message>
    <message>
        <source>Show the 95% band</source>
        <translation>显示 95% 置信带</translation>
    </message>
    <message>
        <source>Where the true model is likely to lie</source>
        <translation>真实模型可能所在的范围</translation>
    </message>
    <message>
        <source>Show fits to resampled points</source>
        <translation>显示重抽样的拟合结果</translation>
    </message>
    <message>
        <source>Show every point at its z</source>
        <translation>按 z 显示每个点</translation>
    </message>
    <message>
        <source>Size points by loss</source>
        <translation>按损失大小显示点</translation>
    </message>
    <message>
        <source>Size points by influence</source>
        <translation>按影响力显示点的大小</translation>
    </message>
    <message>
        <source>How far each point moves the optimum: Cook&apos;s distance</source>
        <translation>每个点使最优解移动多少：Cook 距离</translation>
    </message>
    <message>
        <source>Plot each loss against z</source>
        <translation>以 z 为横轴画损失</translation>
    </message>
    <message>
        <source>Show each point&apos;s loss (one feature)</source>
        <translation>显示各点的损失（单特征）</translation>
    </message>
    <message>
        <source>Show z = wx + b (one feature)</source>
        <translation>显示 z = wx + b（单特征）</translation>
    </message>
    <message>
        <source>Show a least-squares line (one feature)</source>
        <translation>显示最小二乘直线（单特征）</translation>
    </message>
    <message>
        <source>J on a log scale</source>
        <translation>J 用对数坐标</translation>
    </message>
    <message>
        <source>Four views</source>
        <translation>四视图</translation>
    </message>
    <message>
        <source>Show the data, cost, landscape and surface together</source>
        <translation>同时显示数据、代价、等高线图和曲面</translation>
    </message>
    <message>
        <source>Landscapes of both losses</source>
        <translation>对比两种损失的等高线图</translation>
    </message>
    <message>
        <source>Race</source>
        <translation>同步对比</translation>
    </message>
    <message>
        <source>Learning rates</source>
        <translation>不同的学习率</translation>
    </message>
    <message>
        <source>Values of λ</source>
        <translation>不同的 λ</translation>
    </message>
    <message>
        <source>Optimisers</source>
        <translation>不同的优化器</translation>
    </message>
    <message>
        <source>The two losses</source>
        <translation>两种损失函数</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>{name}: click adds this class; right-click adds the one chosen before</source>
        <translation>{name}：单击添加此类别；右键添加上一个所选类别</translation>
    </message>
    <message>
        <source>Remove “{name}” and its points</source>
        <translation>删除“{name}”及其所有点</translation>
    </message>
    <message>
        <source>Examples</source>
        <translation>示例</translation>
    </message>
    <message>
        <source>Add a Point</source>
        <translation>添加点</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>{count:,} points.</source>
        <translation>共 {count:,} 个点。</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>关闭提示</translation>
    </message>
    <message>
        <source>“{text}” is not a number.</source>
        <translation>“{text}”不是数字。</translation>
    </message>
    <message>
        <source>“{text}” is not a whole number.</source>
        <translation>“{text}”不是整数。</translation>
    </message>
    <message>
        <source>always guessing “{label}”</source>
        <translation>总猜“{label}”</translation>
    </message>
    <message>
        <source>J is the mean loss of the points: how wrong the model is. Training makes it small.</source>
        <translation>J 是各点损失的平均值，表示模型错得多厉害。训练就是让它变小。</translation>
    </message>
    <message>
        <source>J is the mean loss of the points plus the penalty. Training makes it small.</source>
        <translation>J 是各点损失的平均值加上惩罚项。训练就是让它变小。</translation>
    </message>
    <message>
        <source>J is the sum of the costs of each class against the rest. Training makes it small.</source>
        <translation>J 是每个类别对其余类别的代价之和。训练使它变小。</translation>
    </message>
    <message>
        <source>The share of the points that the model puts in the right class.</source>
        <translation>模型分类正确的点所占的比例。</translation>
    </message>
    <message>
        <source>The accuracy of ignoring the features, which the model should beat.</source>
        <translation>完全不看特征时的准确率，模型应当超过它。</translation>
    </message>
    <message>
        <source>Copy the equation</source>
        <translation>复制方程</translation>
    </message>
    <message>
        <source>Weights</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>All weights…</source>
        <translation>全部权重…</translation>
    </message>
    <message>
        <source>Equation, cost and accuracy</source>
        <translation>方程、代价和准确率</translation>
    </message>
    <message>
        <source>cost J</source>
        <translation>代价 J</translation>
    </message>
    <message>
        <source>accuracy</source>
        <translation>准确率</translation>
    </message>
    <message>
        <source>hold-out J</source>
        <translation>验证集 J</translation>
    </message>
    <message>
        <source>{equation}, since all {count} weights are still 0</source>
        <translation>{equation}，因为 {count} 个权重目前都是 0</translation>
    </message>
    <message>
        <source>Each class k has a score zₖ. Softmax turns the scores into probabilities that sum to 1, and the highest wins.</source>
        <translation>每个类别 k 都有一个得分 zₖ。Softmax 把它们变成总和为 1 的概率，最高者胜出。</translation>
    </message>
    <message>
        <source>σ is the sigmoid, which turns any sum z into a probability: {formula}</source>
        <translation>σ 是 sigmoid 函数，把任意的加权和 z 变成概率：{formula}</translation>
    </message>
    <message>
        <source>The mean loss of the held-out points, which training never sees.</source>
        <translation>留出点的平均损失，训练从不使用这些点。</translation>
    </message>
    <message>
        <source>… {count} more</source>
        <translation>… 另有 {count} 项</translation>
    </message>
    <message>
        <source>zₖ = wₖ·x + bₖ for each of {count} classes</source>
        <translation>{count} 个类别各有 zₖ = wₖ·x + bₖ</translation>
    </message>
    <message>
        <source>One</source>
        <translation>一个</translation>
    </message>
    <message>
        <source>Two</source>
        <translation>两个</translation>
    </message>
    <message>
        <source>1 (straight)</source>
        <translation>1（直线）</translation>
    </message>
    <message>
        <source>Regularisation keeps the weights small.</source>
        <translation>正则化使权重保持较小。</translation>
    </message>
    <message>
        <source>L2 shrinks every weight. L1 takes the least useful ones to exactly 0.</source>
        <translation>L2 缩小所有权重；L1 会把最没用的权重变成恰好为 0。</translation>
    </message>
    <message>
        <source>L1 works with plain descent or Newton, so the method is now plain descent.</source>
        <translation>L1 只能配合梯度下降或牛顿法，因此已改用梯度下降。</translation>
    </message>
    <message>
        <source>Features</source>
        <translation>特征</translation>
    </message>
    <message>
        <source>Enter ticks a column; the menu key shows its options.</source>
        <translation>按回车键勾选一列；按菜单键显示其选项。</translation>
    </message>
    <message>
        <source>With one feature you see the S-curve itself. No data is lost.</source>
        <translation>只用一个特征时可以看到 S 形曲线本身。数据不会丢失。</translation>
    </message>
    <message>
        <source>Degree</source>
        <translation>次数</translation>
    </message>
    <message>
        <source>Powers and products of the features let the boundary curve.</source>
        <translation>加入特征的幂和乘积，决策边界就可以弯曲。</translation>
    </message>
    <message>
        <source>Loss</source>
        <translation>损失函数</translation>
    </message>
    <message>
        <source>How a wrong probability is scored</source>
        <translation>用什么衡量预测概率的误差</translation>
    </message>
    <message>
        <source>Penalty λ</source>
        <translation>正则化 λ</translation>
    </message>
    <message>
        <source>Type a value to set the model by hand</source>
        <translation>输入数值，手动设定模型</translation>
    </message>
    <message>
        <source>Set to zeros</source>
        <translation>全部置零</translation>
    </message>
    <message>
        <source>Learning rate α</source>
        <translation>学习率 α</translation>
    </message>
    <message>
        <source>How far each step goes. Up to the mark, every step of plain descent is sure to lower the cost; beyond it, a step may overshoot.</source>
        <translation>每一步走多远。不超过刻度线时，普通梯度下降的每一步都一定使代价下降；超过后可能迈过头。</translation>
    </message>
    <message>
        <source>Train as if every feature had mean 0 and standard deviation 1, so that one α suits them all. The equation stays in the data&apos;s units.</source>
        <translation>训练时把每个特征化为均值 0、标准差 1，使同一个 α 适合所有特征。方程仍用数据原来的单位。</translation>
    </message>
    <message>
        <source>safe up to here</source>
        <translation>安全上限</translation>
    </message>
    <message>
        <source>Restart beside runs that differ in one setting</source>
        <translation>只改变一项设置，几组训练同时从头开始</translation>
    </message>
    <message>
        <source>Remove this run</source>
        <translation>移除这次结果</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Optimiser</source>
        <translation>优化器</translation>
    </message>
    <message>
        <source>Hold-out set</source>
        <translation>验证集（留出法）</translation>
    </message>
    <message>
        <source>Compare runs</source>
        <translation>训练对比</translation>
    </message>
    <message>
        <source>Method</source>
        <translation>方法</translation>
    </message>
    <message>
        <source>The rule for each step</source>
        <translation>每一步的更新规则</translation>
    </message>
    <message>
        <source>Batch size</source>
        <translation>批大小</translation>
    </message>
    <message>
        <source>How many points each step looks at. They are reshuffled every epoch.</source>
        <translation>每一步使用多少个点。每一轮都会重新打乱顺序。</translation>
    </message>
    <message>
        <source>all</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>Stop at step</source>
        <translation>最大步数</translation>
    </message>
    <message>
        <source>Pause after exactly this many steps</source>
        <translation>训练到这一步时自动暂停</translation>
    </message>
    <message>
        <source>never</source>
        <translation>不限</translation>
    </message>
    <message>
        <source>Share (%)</source>
        <translation>比例（%）</translation>
    </message>
    <message>
        <source>These points are drawn hollow and never trained on, so they show overfitting.</source>
        <translation>这些点画成空心，从不参与训练，因此能显示出过拟合。</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>随机种子</translation>
    </message>
    <message>
        <source>Decides the random share, the folds and the order of mini-batches</source>
        <translation>决定随机留出的点、各折的划分和小批量的顺序</translation>
    </message>
    <message>
        <source>A random share</source>
        <translation>随机比例</translation>
    </message>
    <message>
        <source>A second file</source>
        <translation>另一个文件</translation>
    </message>
    <message>
        <source>A second file…</source>
        <translation>另一个文件…</translation>
    </message>
    <message>
        <source>Rows by a rule</source>
        <translation>符合规则的行</translation>
    </message>
    <message>
        <source>Still {setting}.</source>
        <translation>目前仍是：{setting}。</translation>
    </message>
    <message>
        <source>Cross-validation folds</source>
        <translation>交叉验证折数</translation>
    </message>
    <message>
        <source>Deals the training points into so many folds, and tests each on the optimum of the others. 5 or 10 is usual.</source>
        <translation>把训练点分成这么多折，每一折都用其余各折的最优解来检验。通常取 5 或 10。</translation>
    </message>
    <message>
        <source>off</source>
        <translation>关</translation>
    </message>
    <message>
        <source>Leave one out</source>
        <translation>留一法</translation>
    </message>
    <message>
        <source>Cross-validate with a fold for each training point</source>
        <translation>交叉验证时每个训练点自成一折</translation>
    </message>
    <message>
        <source>Over all training points, each under a fit that has not seen it</source>
        <translation>对全部训练点计算，每个点都用没见过它的那次拟合</translation>
    </message>
    <message>
        <source>J = {cost}, accuracy {accuracy}</source>
        <translation>J = {cost}，准确率 {accuracy}</translation>
    </message>
    <message>
        <source>The share must be from 0 to {most:g}%.</source>
        <translation>比例必须在 0 到 {most:g}% 之间。</translation>
    </message>
    <message>
        <source>Add points of both classes, or pick an example.</source>
        <translation>请添加两个类别的点，或选择一个示例。</translation>
    </message>
    <message>
        <source>Click to add points of {name}.</source>
        <translation>请单击添加“{name}”的点。</translation>
    </message>
    <message>
        <source>Right-click to add points of {name}.</source>
        <translation>请右击添加“{name}”的点。</translation>
    </message>
    <message>
        <source>Looking back. Play or an edit goes on from here.</source>
        <translation>正在回看。点击“开始”或做出修改，就会从这一步继续。</translation>
    </message>
    <message>
        <source>Racing…</source>
        <translation>同步对比中…</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Start again</source>
        <translation>重新计算</translation>
    </message>
    <message>
        <source>Add points of each class, or pick an example.</source>
        <translation>请为每个类别添加点，或选择一个示例。</translation>
    </message>
    <message>
        <source>Stopped.</source>
        <translation>已停止。</translation>
    </message>
    <message>
        <source>Training to step {step:,}…</source>
        <translation>正在训练到第 {step:,} 步…</translation>
    </message>
    <message>
        <source>Converged. Change anything and it goes on.</source>
        <translation>已收敛。修改数据或设置后会继续训练。</translation>
    </message>
    <message>
        <source>Converged.</source>
        <translation>已收敛。</translation>
    </message>
    <message>
        <source>No cost is left.</source>
        <translation>代价已降到零。</translation>
    </message>
    <message>
        <source>Training…</source>
        <translation>训练中…</translation>
    </message>
    <message>
        <source>Stopped at the chosen step.</source>
        <translation>已停在指定的步数。</translation>
    </message>
    <message>
        <source>Paused.</source>
        <translation>已暂停。</translation>
    </message>
    <message>
        <source>Ready. Press Play.</source>
        <translation>准备就绪，请点击“开始”。</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间轴</translation>
    </message>
    <message>
        <source>Drag to revisit any step. Diamonds mark edits.</source>
        <translation>拖动可回看任意一步。菱形表示在那里做过修改。</translation>
    </message>
    <message>
        <source>Current step</source>
        <translation>当前步数</translation>
    </message>
    <message>
        <source>Type a step to go back to it, or to train up to it</source>
        <translation>输入步数，可回到该步，或训练到该步</translation>
    </message>
    <message>
        <source>step</source>
        <translation>步数</translation>
    </message>
    <message>
        <source>Speed</source>
        <translation>速度</translation>
    </message>
    <message>
        <source>From one step a second to flat out</source>
        <translation>从每秒一步到全速</translation>
    </message>
    <message>
        <source>Start slowly enough to follow, then speed up</source>
        <translation>开始时放慢以便观察，随后逐渐加速</translation>
    </message>
    <message>
        <source>Auto</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Lessons</source>
        <translation>课程</translation>
    </message>
    <message>
        <source>flat out</source>
        <translation>全速</translation>
    </message>
    <message>
        <source>{rate}/s</source>
        <translation>{rate}/秒</translation>
    </message>
    <message>
        <source>Opening {name}…</source>
        <translation>正在打开 {name}…</translation>
    </message>
    <message>
        <source>The clipboard holds no table. Copy cells in a spreadsheet first.</source>
        <translation>剪贴板里没有表格。请先在电子表格中复制单元格。</translation>
    </message>
    <message>
        <source>Opening the example…</source>
        <translation>正在打开示例…</translation>
    </message>
    <message>
        <source>Saving first…</source>
        <translation>正在保存当前内容…</translation>
    </message>
    <message>
        <source>Your work is kept: Undo, or File ▸ Restore unsaved work.</source>
        <translation>原有内容已保留：可以撤销，或使用“文件 ▸ 恢复未保存的内容”。</translation>
    </message>
    <message>
        <source>Reading the table…</source>
        <translation>正在读取表格…</translation>
    </message>
    <message>
        <source>Saving {name}…</source>
        <translation>正在保存 {name}…</translation>
    </message>
    <message>
        <source>Unsaved work was kept: {name}.</source>
        <translation>有未保存的内容已为你保留：{name}。</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>a lesson draft</source>
        <translation>课程草稿</translation>
    </message>
    <message>
        <source>a hand-in</source>
        <translation>作业</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>丢弃</translation>
    </message>
    <message>
        <source>{name}, 1 point, {when}</source>
        <translation>{name}，1 个点，{when}</translation>
    </message>
    <message>
        <source>{name}, {count:,} points, {when}</source>
        <translation>{name}，{count:,} 个点，{when}</translation>
    </message>
    <message>
        <source>Restoring…</source>
        <translation>正在恢复…</translation>
    </message>
    <message>
        <source>Save As</source>
        <translation>另存为</translation>
    </message>
    <message>
        <source>Saved {name}.</source>
        <translation>已保存 {name}。</translation>
    </message>
    <message>
        <source>Untitled</source>
        <translation>未命名</translation>
    </message>
    <message>
        <source>PNG picture</source>
        <translation>PNG 图片</translation>
    </message>
    <message>
        <source>SVG drawing</source>
        <translation>SVG 矢量图</translation>
    </message>
    <message>
        <source>There is no run to animate yet. Press Play first.</source>
        <translation>还没有可做成动画的训练过程。请先点击“开始”。</translation>
    </message>
    <message>
        <source>GIF animation</source>
        <translation>GIF 动画</translation>
    </message>
    <message>
        <source>Copied the picture.</source>
        <translation>图片已复制。</translation>
    </message>
    <message>
        <source>CSV table</source>
        <translation>CSV 表格</translation>
    </message>
    <message>
        <source>There is no model to predict with yet. Press Play first.</source>
        <translation>还没有可用于预测的模型。请先点击“开始”。</translation>
    </message>
    <message>
        <source>Predict for a Table</source>
        <translation>对表格进行预测</translation>
    </message>
    <message>
        <source>Save the Predictions</source>
        <translation>保存预测结果</translation>
    </message>
    <message>
        <source>The model is that of step {step:,}, before convergence.</source>
        <translation>所用的是第 {step:,} 步的模型，尚未收敛。</translation>
    </message>
    <message>
        <source>Predicting…</source>
        <translation>正在预测…</translation>
    </message>
    <message>
        <source>Python script</source>
        <translation>Python 脚本</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Exporting…</source>
        <translation>正在导出…</translation>
    </message>
    <message>
        <source>Import a Table</source>
        <translation>导入表格</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Comma</source>
        <translation>逗号</translation>
    </message>
    <message>
        <source>Semicolon</source>
        <translation>分号</translation>
    </message>
    <message>
        <source>Tab</source>
        <translation>制表符</translation>
    </message>
    <message>
        <source>Blanks</source>
        <translation>空格</translation>
    </message>
    <message>
        <source>Sheet</source>
        <translation>工作表</translation>
    </message>
    <message>
        <source>Separator</source>
        <translation>分隔符</translation>
    </message>
    <message>
        <source>Header row</source>
        <translation>表头行</translation>
    </message>
    <message>
        <source>Yes</source>
        <translation>有</translation>
    </message>
    <message>
        <source>No</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Decimal mark</source>
        <translation>小数点</translation>
    </message>
    <message>
        <source>Encoding</source>
        <translation>编码</translation>
    </message>
    <message>
        <source>How the file is read</source>
        <translation>文件的读取方式</translation>
    </message>
    <message>
        <source>Automatic: {value}</source>
        <translation>自动：{value}</translation>
    </message>
    <message>
        <source>The first rows</source>
        <translation>前几行</translation>
    </message>
    <message>
        <source>Values that stand for a missing cell, such as 9999. Separate them with commas.</source>
        <translation>表示缺失的值，如 9999。多个值用逗号分隔。</translation>
    </message>
    <message>
        <source>Missing codes</source>
        <translation>缺失值代码</translation>
    </message>
    <message>
        <source>such as 9999</source>
        <translation>如 9999</translation>
    </message>
    <message>
        <source>Import</source>
        <translation>导入</translation>
    </message>
    <message>
        <source>Tick all</source>
        <translation>全选</translation>
    </message>
    <message>
        <source>Tick none</source>
        <translation>全不选</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Tick at least one feature.</source>
        <translation>请至少勾选一个特征。</translation>
    </message>
    <message>
        <source>{count:,} points, {ones:,} of them in class 1. Terms: {terms}.</source>
        <translation>{count:,} 个点，其中 {ones:,} 个属于类别 1。模型有 {terms} 项。</translation>
    </message>
    <message>
        <source>{count:,} points in {classes} classes. Terms: {terms}.</source>
        <translation>{count:,} 个点，分属 {classes} 个类别。项数：{terms}。</translation>
    </message>
    <message>
        <source>Tables</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Saved work and tables</source>
        <translation>已保存的文件和表格</translation>
    </message>
    <message>
        <source>All files</source>
        <translation>所有文件</translation>
    </message>
    <message>
        <source>“{name}” already exists. Replace it?</source>
        <translation>“{name}”已存在。要替换它吗？</translation>
    </message>
    <message>
        <source>Save the changes to “{name}”?</source>
        <translation>要保存对“{name}”的修改吗？</translation>
    </message>
    <message>
        <source>Save your work in a new file? “{name}” itself stays as it is.</source>
        <translation>要把你的工作保存到新文件吗？“{name}”本身不会改动。</translation>
    </message>
    <message>
        <source>“{name}” has been changed by another window or program. Replacing it would lose those changes.</source>
        <translation>“{name}”已被其他窗口或程序修改。替换它会丢失那些修改。</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>替换</translation>
    </message>
    <message>
        <source>Discard all kept work for good? Copies: {count}.</source>
        <translation>永久丢弃保留的全部 {count} 份副本？</translation>
    </message>
    <message>
        <source>The class with the highest z wins</source>
        <translation>z 最高的类别胜出</translation>
    </message>
    <message>
        <source>“{one}” when P ≥ {threshold}, else “{zero}”</source>
        <translation>P ≥ {threshold} 时判为“{one}”，否则为“{zero}”</translation>
    </message>
    <message>
        <source>step {step:,}    J = {cost}    accuracy {accuracy}</source>
        <translation>第 {step:,} 步    J = {cost}    准确率 {accuracy}</translation>
    </message>
    <message>
        <source>Checking the fit…</source>
        <translation>正在检查拟合…</translation>
    </message>
    <message>
        <source>Threshold</source>
        <translation>阈值</translation>
    </message>
    <message>
        <source>A point is called class 1 when P(y=1) is at least this</source>
        <translation>P(y=1) 不小于此值时，判为类别 1</translation>
    </message>
    <message>
        <source>On the hold-out set</source>
        <translation>在验证集上</translation>
    </message>
    <message>
        <source>A false 1 costs</source>
        <translation>成本：误报</translation>
    </message>
    <message>
        <source>a missed 1</source>
        <translation>漏报</translation>
    </message>
    <message>
        <source>The cost of a false positive: calling a point class 1 when it is class 0</source>
        <translation>一次误报（假正例）的成本：把类别 0 的点判为类别 1</translation>
    </message>
    <message>
        <source>The cost of a false negative: calling a point class 0 when it is class 1</source>
        <translation>一次漏报（假反例）的成本：把类别 1 的点判为类别 0</translation>
    </message>
    <message>
        <source>The threshold at which these points&apos; mistakes cost least</source>
        <translation>使这些点的误判总成本最低的阈值</translation>
    </message>
    <message>
        <source>Use the cheapest threshold</source>
        <translation>采用成本最低的阈值</translation>
    </message>
    <message>
        <source>Use {value}</source>
        <translation>采用 {value}</translation>
    </message>
    <message>
        <source>Statistics</source>
        <translation>统计量</translation>
    </message>
    <message>
        <source>Show standard errors, p-values, AIC and tests</source>
        <translation>显示标准误、p 值、AIC 和检验</translation>
    </message>
    <message>
        <source>Where points are stacked, size shows their number.</source>
        <translation>点重叠成堆时，大小表示个数。</translation>
    </message>
    <message>
        <source>Too many points to size by influence.</source>
        <translation>点太多，无法按影响力显示大小。</translation>
    </message>
    <message>
        <source>No influence to show. {reason}</source>
        <translation>无法显示影响力。{reason}</translation>
    </message>
    <message>
        <source>Finding the optimum…</source>
        <translation>正在求最优解…</translation>
    </message>
    <message>
        <source>Size shows influence. The largest Cook&apos;s distance is {value}.</source>
        <translation>大小表示影响力。最大的 Cook 距离为 {value}。</translation>
    </message>
    <message>
        <source>Reference class</source>
        <translation>参照类别</translation>
    </message>
    <message>
        <source>Only differences between classes matter, so each is compared with this one</source>
        <translation>只有类别之间的差才有意义，所以每个类别都与它比较</translation>
    </message>
    <message>
        <source>Refitting without each feature…</source>
        <translation>正在逐个去掉特征重新拟合…</translation>
    </message>
    <message>
        <source>Cross-validating…</source>
        <translation>正在交叉验证…</translation>
    </message>
    <message>
        <source>The λ that does best on points that the fit has not seen</source>
        <translation>在未参与拟合的点上表现最好的 λ</translation>
    </message>
    <message>
        <source>Use the best λ</source>
        <translation>采用最佳 λ</translation>
    </message>
    <message>
        <source>{folds}-fold cross-validation. Click a plot to set λ.</source>
        <translation>{folds} 折交叉验证。在图中单击即可设定 λ。</translation>
    </message>
    <message>
        <source>This curve is for cross-entropy, not for squared error.</source>
        <translation>这条曲线只适用于交叉熵，不适用于平方误差。</translation>
    </message>
    <message>
        <source>Cross-validation needs two training points of each class.</source>
        <translation>交叉验证要求每个类别至少有两个训练点。</translation>
    </message>
    <message>
        <source>There are only {count:,} training points to deal into {folds:,} folds.</source>
        <translation>只有 {count:,} 个训练点，分不成 {folds:,} 折。</translation>
    </message>
    <message>
        <source>Leaving one out is for up to {most:,} points. Use 5 or 10 folds.</source>
        <translation>留一法最多适用于 {most:,} 个点。请用 5 折或 10 折。</translation>
    </message>
    <message>
        <source>Views</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>The weight along the bottom</source>
        <translation>横轴上的权重</translation>
    </message>
    <message>
        <source>The weight up the side</source>
        <translation>纵轴上的权重</translation>
    </message>
    <message>
        <source>Give the other panels their room back (Esc)</source>
        <translation>还原，显示其他面板（Esc）</translation>
    </message>
    <message>
        <source>Copy the table</source>
        <translation>复制表格</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>Cost by step</source>
        <translation>代价曲线</translation>
    </message>
    <message>
        <source>Landscape</source>
        <translation>等高线图</translation>
    </message>
    <message>
        <source>The cost of every choice of two weights, as a map</source>
        <translation>两个权重取不同值时的代价等高线</translation>
    </message>
    <message>
        <source>Surface</source>
        <translation>曲面</translation>
    </message>
    <message>
        <source>The same landscape in 3D</source>
        <translation>代价曲面的三维视图</translation>
    </message>
    <message>
        <source>Each point on the sigmoid and on its loss curve</source>
        <translation>每个点在 Sigmoid 曲线和损失曲线上的位置</translation>
    </message>
    <message>
        <source>Points</source>
        <translation>数据点</translation>
    </message>
    <message>
        <source>Every number, to check by hand</source>
        <translation>列出每个数值，可以手算核对</translation>
    </message>
    <message>
        <source>x holds the terms: the features, and any powers of them.</source>
        <translation>x 包含各项：特征本身，以及它们的幂。</translation>
    </message>
    <message>
        <source>Decision boundary</source>
        <translation>决策边界</translation>
    </message>
    <message>
        <source>Predict class 1 from the threshold t upward. For t = 0.5 that is z ≥ 0.</source>
        <translation>概率不低于阈值 t 时预测为类别 1。t = 0.5 时即 z ≥ 0。</translation>
    </message>
    <message>
        <source>The cost J is the mean loss of the m points, plus a penalty on w.</source>
        <translation>代价函数 J 是 m 个点的平均损失，加上对 w 的正则项。</translation>
    </message>
    <message>
        <source>Chain rule</source>
        <translation>链式法则</translation>
    </message>
    <message>
        <source>Gradient</source>
        <translation>梯度</translation>
    </message>
    <message>
        <source>Gradient descent</source>
        <translation>梯度下降</translation>
    </message>
    <message>
        <source>θ is all of w and b, changed together. With α &lt; 2/L the cost never rises. A holds the terms and a column of ones; λmax is the largest eigenvalue.</source>
        <translation>θ 指全部 w 和 b，它们同时更新。α &lt; 2/L 时代价不会上升。A 由各项和一列 1 组成，λmax 是最大特征值。</translation>
    </message>
    <message>
        <source>Each term, by its mean μ and standard deviation s over the training points.</source>
        <translation>对每一项，使用它在训练点上的均值 μ 和标准差 s。</translation>
    </message>
    <message>
        <source>Step on the loss alone, and then shrink. L has no λ/m.</source>
        <translation>先只按损失的梯度更新，再向 0 收缩。L 中没有 λ/m 这一项。</translation>
    </message>
    <message>
        <source>Not convex, and its slope vanishes on confident mistakes.</source>
        <translation>它不是凸函数，而且在错得很离谱时梯度趋于零。</translation>
    </message>
    <message>
        <source>Odds</source>
        <translation>优势</translation>
    </message>
    <message>
        <source>The score is the log-odds. One more unit of a feature multiplies the odds by its odds ratio.</source>
        <translation>得分 z 就是对数优势。某个特征每增加一个单位，优势就乘以它的优势比。</translation>
    </message>
    <message>
        <source>L1 in place of L2</source>
        <translation>用 L1 代替 L2</translation>
    </message>
    <message>
        <source>Only the differences between scores matter. Two classes give the sigmoid.</source>
        <translation>只有得分 z 之间的差起作用。只有两个类别时，它就是 Sigmoid 函数。</translation>
    </message>
    <message>
        <source>y is the point&apos;s true class. Yₖ is 1 if k is that class, and 0 otherwise.</source>
        <translation>y 是该点的真实类别。k 是真实类别时 Yₖ 为 1，否则为 0。</translation>
    </message>
    <message>
        <source>Each class has a two-class model of its own, and ℓ is the sum of their losses. The fₖ need not sum to 1.</source>
        <translation>每个类别各有一个二分类模型，ℓ 是它们的损失之和。各个 fₖ 之和不一定是 1。</translation>
    </message>
    <message>
        <source>Standard error</source>
        <translation>标准误</translation>
    </message>
    <message>
        <source>At the optimum. H is the matrix of second derivatives of J. The interval is the 95% one.</source>
        <translation>在最优解处计算。H 是 J 的二阶导数矩阵（海森矩阵）。第二行是 95% 置信区间。</translation>
    </message>
    <message>
        <source>Metrics</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>TP, TN, FP and FN count true and false positives and negatives.</source>
        <translation>precision 是精确率，recall 是召回率（灵敏度），specificity 是特异度。TP、TN、FP、FN 分别是真正例、真反例、假正例、假反例的个数。</translation>
    </message>
    <message>
        <source>Baseline and threshold</source>
        <translation>基线与阈值</translation>
    </message>
    <message>
        <source>The baseline always guesses the commoner class. With a cost c for each kind of mistake, t is best for true probabilities.</source>
        <translation>基线（baseline）是总猜多数类的准确率，m₀、m₁ 是两类的点数。c 是两种错误各自的成本；概率准确时，t 是最优阈值。</translation>
    </message>
    <message>
        <source>The score. θ₀ or β₀ is b, and x₀ is 1.</source>
        <translation>得分 z。θ₀ 或 β₀ 就是 b，x₀ 恒为 1。</translation>
    </message>
    <message>
        <source>The sigmoid, or logistic function.</source>
        <translation>Sigmoid 函数，又称 logistic 函数。</translation>
    </message>
    <message>
        <source>The prediction. Some books keep ŷ for the predicted class.</source>
        <translation>预测值。有的教材用 ŷ 表示预测的类别。</translation>
    </message>
    <message>
        <source>The prediction, with the weights that it depends on.</source>
        <translation>预测值，下标写出了它所依赖的参数。</translation>
    </message>
    <message>
        <source>The natural logarithm, although they write log.</source>
        <translation>自然对数，只是写成了 log。</translation>
    </message>
    <message>
        <source>The likelihood. It is not the L of 2/L.</source>
        <translation>似然函数，不是 2/L 中的 L。</translation>
    </message>
    <message>
        <source>The log-likelihood, without a penalty. Our ℓ is one point&apos;s loss.</source>
        <translation>对数似然（不含正则项）。这里的 ℓ 则是单个点的损失。</translation>
    </message>
    <message>
        <source>Gradient ascent on it is our descent, with η = α/m.</source>
        <translation>对它做梯度上升就是这里的梯度下降，其中 η = α/m。</translation>
    </message>
    <message>
        <source>Pages</source>
        <translation>页面</translation>
    </message>
    <message>
        <source>Model and training</source>
        <translation>模型与训练</translation>
    </message>
    <message>
        <source>Three or more classes</source>
        <translation>三个或更多类别</translation>
    </message>
    <message>
        <source>Metrics, and other books&apos; symbols</source>
        <translation>评价指标与其他教材的记号</translation>
    </message>
    <message>
        <source>In other books</source>
        <translation>其他教材的记号</translation>
    </message>
    <message>
        <source>Elsewhere</source>
        <translation>其他教材</translation>
    </message>
    <message>
        <source>Here</source>
        <translation>这里</translation>
    </message>
    <message>
        <source>The cost J is how wrong the model is. Each step should lower it.</source>
        <translation>代价 J 表示模型错得多厉害。每一步都应使它下降。</translation>
    </message>
    <message>
        <source>Entropy</source>
        <translation>熵</translation>
    </message>
    <message>
        <source>How much doubt each probability holds</source>
        <translation>每个概率值含有多大的不确定性</translation>
    </message>
    <message>
        <source>Confusion matrix, ROC curve and threshold</source>
        <translation>混淆矩阵、ROC 曲线和阈值</translation>
    </message>
    <message>
        <source>Calibration</source>
        <translation>校准曲线</translation>
    </message>
    <message>
        <source>Of the points given 30%, are 30% really class 1?</source>
        <translation>预测概率为 30% 的点中，真有 30% 属于类别 1 吗？</translation>
    </message>
    <message>
        <source>Residuals</source>
        <translation>残差</translation>
    </message>
    <message>
        <source>Does the model fit? The counts that it expects, against those observed</source>
        <translation>模型拟合得好吗？比较期望频数与观测频数</translation>
    </message>
    <message>
        <source>Cost of the mistakes</source>
        <translation>误判成本</translation>
    </message>
    <message>
        <source>Give each kind of mistake a cost, and find the cheapest threshold</source>
        <translation>为两种误判各定一个成本，找出总成本最低的阈值</translation>
    </message>
    <message>
        <source>What each weight means, and how sure it is</source>
        <translation>每个权重的含义，以及它有多可靠</translation>
    </message>
    <message>
        <source>Estimates</source>
        <translation>系数估计</translation>
    </message>
    <message>
        <source>Weights as pictures</source>
        <translation>权重的图像</translation>
    </message>
    <message>
        <source>Each class&apos;s weights, laid out as the pixels that they multiply</source>
        <translation>每个类别的权重，按它们所乘的像素排列</translation>
    </message>
    <message>
        <source>Pictures</source>
        <translation>图像</translation>
    </message>
    <message>
        <source>Feature tests</source>
        <translation>特征检验</translation>
    </message>
    <message>
        <source>Does each feature matter? The model without it, against the whole</source>
        <translation>每个特征重要吗？比较去掉它的模型与完整模型</translation>
    </message>
    <message>
        <source>Choosing λ</source>
        <translation>选择 λ</translation>
    </message>
    <message>
        <source>The cost on unseen points, and the weights, as the penalty grows</source>
        <translation>λ 增大时，新数据上的代价和各权重如何变化</translation>
    </message>
    <message>
        <source>Write the functions yourself, and have them checked</source>
        <translation>自己编写这些函数，并让程序检查</translation>
    </message>
    <message>
        <source>Landscape of the other loss</source>
        <translation>另一种损失函数的等高线图</translation>
    </message>
    <message>
        <source>What to show</source>
        <translation>显示内容</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>编辑(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Train</source>
        <translation>训练(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>Predict for a table…</source>
        <translation>对表格进行预测…</translation>
    </message>
    <message>
        <source>&amp;Lessons</source>
        <translation>课程(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>Nothing yet</source>
        <translation>暂无</translation>
    </message>
    <message>
        <source>Older</source>
        <translation>更早</translation>
    </message>
    <message>
        <source>Discard all…</source>
        <translation>全部丢弃…</translation>
    </message>
    <message>
        <source>All plots on show</source>
        <translation>当前显示的所有图</translation>
    </message>
    <message>
        <source>Picture (PNG, SVG)</source>
        <translation>图片（PNG、SVG）</translation>
    </message>
    <message>
        <source>Picture to the clipboard</source>
        <translation>复制图片到剪贴板</translation>
    </message>
    <message>
        <source>Animation (GIF)…</source>
        <translation>动画（GIF）…</translation>
    </message>
    <message>
        <source>Points with predictions (CSV)…</source>
        <translation>数据点及预测（CSV）…</translation>
    </message>
    <message>
        <source>Weights and odds ratios (CSV)…</source>
        <translation>权重和优势比（CSV）…</translation>
    </message>
    <message>
        <source>History (CSV)…</source>
        <translation>训练历史（CSV）…</translation>
    </message>
    <message>
        <source>NumPy script…</source>
        <translation>NumPy 脚本…</translation>
    </message>
    <message>
        <source>New</source>
        <translation>新建</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>打开…</translation>
    </message>
    <message>
        <source>Open recent</source>
        <translation>最近打开</translation>
    </message>
    <message>
        <source>Restore unsaved work</source>
        <translation>恢复未保存的内容</translation>
    </message>
    <message>
        <source>Import a table…</source>
        <translation>导入表格…</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Save as…</source>
        <translation>另存为…</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>Paste a table</source>
        <translation>粘贴表格</translation>
    </message>
    <message>
        <source>Add a point by its coordinates…</source>
        <translation>按坐标添加点…</translation>
    </message>
    <message>
        <source>arrows</source>
        <translation>方向键</translation>
    </message>
    <message>
        <source>drag</source>
        <translation>拖动</translation>
    </message>
    <message>
        <source>Click</source>
        <translation>单击</translation>
    </message>
    <message>
        <source>Add a point of the chosen class</source>
        <translation>添加所选类别的点</translation>
    </message>
    <message>
        <source>Right-click</source>
        <translation>右击</translation>
    </message>
    <message>
        <source>Add a point of the other class</source>
        <translation>添加另一类别的点</translation>
    </message>
    <message>
        <source>Drag</source>
        <translation>拖动</translation>
    </message>
    <message>
        <source>Move a point or the boundary</source>
        <translation>移动点或决策边界</translation>
    </message>
    <message>
        <source>click</source>
        <translation>单击</translation>
    </message>
    <message>
        <source>Remove a point</source>
        <translation>删除点</translation>
    </message>
    <message>
        <source>Zoom</source>
        <translation>缩放</translation>
    </message>
    <message>
        <source>Wheel or pinch</source>
        <translation>滚轮或双指捏合</translation>
    </message>
    <message>
        <source>Pan; so does the middle button</source>
        <translation>平移（也可用中键）</translation>
    </message>
    <message>
        <source>Move the crosshair</source>
        <translation>移动十字线</translation>
    </message>
    <message>
        <source>Add a point there</source>
        <translation>在十字线处添加点</translation>
    </message>
    <message>
        <source>Next or previous point</source>
        <translation>下一个或上一个点</translation>
    </message>
    <message>
        <source>Move that point</source>
        <translation>移动该点</translation>
    </message>
    <message>
        <source>Remove that point</source>
        <translation>删除该点</translation>
    </message>
    <message>
        <source>Pan</source>
        <translation>平移</translation>
    </message>
    <message>
        <source>Click or drag to set the weights</source>
        <translation>单击或拖动以设定权重</translation>
    </message>
    <message>
        <source>Drag or use the arrows to turn it</source>
        <translation>拖动或按方向键旋转</translation>
    </message>
    <message>
        <source>S sorts; {keys} copies</source>
        <translation>S 排序，{keys} 复制</translation>
    </message>
    <message>
        <source>Go to the next control</source>
        <translation>转到下一个控件</translation>
    </message>
    <message>
        <source>One step back or forward</source>
        <translation>后退或前进一步</translation>
    </message>
    <message>
        <source>Choose the class</source>
        <translation>选择类别</translation>
    </message>
    <message>
        <source>Point, brush or eraser</source>
        <translation>点、喷枪或橡皮擦</translation>
    </message>
    <message>
        <source>Predict a new case</source>
        <translation>预测新样本</translation>
    </message>
    <message>
        <source>Type a point&apos;s coordinates</source>
        <translation>输入点的坐标</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>下一步</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>上一步</translation>
    </message>
    <message>
        <source>Show me</source>
        <translation>演示</translation>
    </message>
    <message>
        <source>Add this scene to a lesson</source>
        <translation>把当前场景加入课程</translation>
    </message>
    <message>
        <source>Lesson editor</source>
        <translation>课程编辑器</translation>
    </message>
    <message>
        <source>Double-click</source>
        <translation>双击</translation>
    </message>
    <message>
        <source>Fill the window with one panel</source>
        <translation>把一个面板放大到整个窗口</translation>
    </message>
    <message>
        <source>Hide or show the lesson text</source>
        <translation>隐藏或显示课程文字</translation>
    </message>
    <message>
        <source>Spotlight</source>
        <translation>聚光灯</translation>
    </message>
    <message>
        <source>Leave the spotlight, panel or mode</source>
        <translation>依次退出聚光灯、放大和大屏模式</translation>
    </message>
    <message>
        <source>Every point at its z</source>
        <translation>按 z 显示每个点</translation>
    </message>
    <message>
        <source>95% band, resampled fits</source>
        <translation>95% 置信带、重抽样拟合</translation>
    </message>
    <message>
        <source>Choose the panel</source>
        <translation>选择面板</translation>
    </message>
    <message>
        <source>Hide this panel</source>
        <translation>隐藏此面板</translation>
    </message>
    <message>
        <source>Settings column</source>
        <translation>设置栏</translation>
    </message>
    <message>
        <source>Presenter mode</source>
        <translation>大屏模式</translation>
    </message>
    <message>
        <source>Import a table</source>
        <translation>导入表格</translation>
    </message>
    <message>
        <source>Save as</source>
        <translation>另存为</translation>
    </message>
    <message>
        <source>Export a picture</source>
        <translation>导出图片</translation>
    </message>
    <message>
        <source>Copy a picture</source>
        <translation>复制图片</translation>
    </message>
    <message>
        <source>Check your code</source>
        <translation>检查你的代码</translation>
    </message>
    <message>
        <source>Indent more or less</source>
        <translation>增加或减少缩进</translation>
    </message>
    <message>
        <source>Leave the editor</source>
        <translation>离开编辑器</translation>
    </message>
    <message>
        <source>Mouse on the data</source>
        <translation>数据图：鼠标</translation>
    </message>
    <message>
        <source>Keyboard on the data</source>
        <translation>数据图：键盘</translation>
    </message>
    <message>
        <source>Other panels</source>
        <translation>其他面板</translation>
    </message>
    <message>
        <source>Presenting</source>
        <translation>课堂演示</translation>
    </message>
    <message>
        <source>Training</source>
        <translation>训练</translation>
    </message>
    <message>
        <source>Editing</source>
        <translation>编辑</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>As the system</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>Panel</source>
        <translation>面板</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>Reset layout and preferences</source>
        <translation>重置布局和偏好设置</translation>
    </message>
    <message>
        <source>Formula sheet</source>
        <translation>公式速查</translation>
    </message>
    <message>
        <source>Mouse and keys</source>
        <translation>鼠标与快捷键</translation>
    </message>
    <message>
        <source>About Logit Lab</source>
        <translation>关于 Logit Lab</translation>
    </message>
    <message>
        <source>optimum {cost}</source>
        <translation>最优值 {cost}</translation>
    </message>
    <message>
        <source>hold-out</source>
        <translation>验证集</translation>
    </message>
    <message>
        <source>The cost falls here as the model learns.</source>
        <translation>开始训练后，这里会显示代价的下降过程。</translation>
    </message>
    <message>
        <source>no finite optimum</source>
        <translation>最优解不存在</translation>
    </message>
    <message>
        <source>optimum unknown</source>
        <translation>最优解未知</translation>
    </message>
    <message>
        <source>step (log scale after each edit)</source>
        <translation>步数（每次修改后按对数坐标）</translation>
    </message>
    <message>
        <source>step (log scale)</source>
        <translation>步数（对数坐标）</translation>
    </message>
    <message>
        <source>left to gain</source>
        <translation>与最优值之差</translation>
    </message>
    <message>
        <source>hold-out J = {cost}</source>
        <translation>验证集 J = {cost}</translation>
    </message>
    <message>
        <source>edited here</source>
        <translation>此处有修改</translation>
    </message>
    <message>
        <source>Shift and the arrow keys move a crosshair. Enter adds a point; Delete removes one.</source>
        <translation>按住 Shift 用方向键移动十字线，按 Enter 添加点，按 Delete 删除点。</translation>
    </message>
    <message>
        <source>Slice at the values below</source>
        <translation>下方取值处的切片</translation>
    </message>
    <message>
        <source>y, and f = P(y=1)</source>
        <translation>y 与 f = P(y=1)</translation>
    </message>
    <message>
        <source>Slice at {values}.</source>
        <translation>切片位置：{values}。</translation>
    </message>
    <message>
        <source>Only rows where {rules}: {count:,} are left out.</source>
        <translation>只用满足 {rules} 的行：已排除 {count:,} 行。</translation>
    </message>
    <message>
        <source>{shown:,} of the {count:,} points are shown.</source>
        <translation>显示了 {count:,} 个点中的 {shown:,} 个。</translation>
    </message>
    <message>
        <source>Too many points to ring the mistakes.</source>
        <translation>点太多，未圈出分错的点。</translation>
    </message>
    <message>
        <source>A pinned run that needs other features is not drawn.</source>
        <translation>有一次保留的结果用到了其他特征，因此没有画出。</translation>
    </message>
    <message>
        <source>predicted class</source>
        <translation>预测类别</translation>
    </message>
    <message>
        <source>Numbers: each point&apos;s loss</source>
        <translation>数字表示各点的损失</translation>
    </message>
    <message>
        <source>the line&apos;s mistakes</source>
        <translation>被直线分错的点</translation>
    </message>
    <message>
        <source>Click for class {first}, right-click for class {second}, then press Play</source>
        <translation>单击添加类别 {first}，右击添加类别 {second}，然后点击“开始”</translation>
    </message>
    <message>
        <source>optimum</source>
        <translation>最优解</translation>
    </message>
    <message>
        <source>least-squares line</source>
        <translation>最小二乘直线</translation>
    </message>
    <message>
        <source>next batch</source>
        <translation>下一批</translation>
    </message>
    <message>
        <source>held out</source>
        <translation>验证集</translation>
    </message>
    <message>
        <source>misclassified</source>
        <translation>分错的点</translation>
    </message>
    <message>
        <source>misclassified by the full model</source>
        <translation>完整模型分错的点</translation>
    </message>
    <message>
        <source>too many mistakes to ring</source>
        <translation>分错的点太多，未圈出</translation>
    </message>
    <message>
        <source>loss = {loss}</source>
        <translation>损失 = {loss}</translation>
    </message>
    <message>
        <source>Drag to shift; drag a square to turn</source>
        <translation>拖动可平移，拖动方块可旋转</translation>
    </message>
    <message>
        <source>Drag to shift the boundary</source>
        <translation>拖动可平移决策边界</translation>
    </message>
    <message>
        <source>Click to work out this case</source>
        <translation>单击可预测这个样本</translation>
    </message>
    <message>
        <source>from a sample of {count} points</source>
        <translation>基于 {count} 个抽样点</translation>
    </message>
    <message>
        <source>slope {derivative}</source>
        <translation>斜率 {derivative}</translation>
    </message>
    <message>
        <source>Sigmoid</source>
        <translation>Sigmoid 函数</translation>
    </message>
    <message>
        <source>loss</source>
        <translation>损失</translation>
    </message>
    <message>
        <source>probability of class 1</source>
        <translation>类别 1 的概率</translation>
    </message>
    <message>
        <source>entropy H</source>
        <translation>熵 H</translation>
    </message>
    <message>
        <source>labels: q = {share}, H = {entropy}</source>
        <translation>标签：q = {share}，H = {entropy}</translation>
    </message>
    <message>
        <source>Confusion matrix</source>
        <translation>混淆矩阵</translation>
    </message>
    <message>
        <source>Accuracy</source>
        <translation>准确率</translation>
    </message>
    <message>
        <source>Always {label}</source>
        <translation>总猜 {label}</translation>
    </message>
    <message>
        <source>Specificity</source>
        <translation>特异度</translation>
    </message>
    <message>
        <source>Precision</source>
        <translation>精确率</translation>
    </message>
    <message>
        <source>No better than always guessing</source>
        <translation>并不比总猜多数类更好</translation>
    </message>
    <message>
        <source>true negative</source>
        <translation>真反例</translation>
    </message>
    <message>
        <source>false positive</source>
        <translation>假正例（误报）</translation>
    </message>
    <message>
        <source>false negative</source>
        <translation>假反例（漏报）</translation>
    </message>
    <message>
        <source>true positive</source>
        <translation>真正例</translation>
    </message>
    <message>
        <source>Recall</source>
        <translation>召回率/灵敏度</translation>
    </message>
    <message>
        <source>(Intercept)</source>
        <translation>（截距）</translation>
    </message>
    <message>
        <source>Estimate</source>
        <translation>估计值</translation>
    </message>
    <message>
        <source>Std. Error</source>
        <translation>标准误</translation>
    </message>
    <message>
        <source>z value</source>
        <translation>z 值</translation>
    </message>
    <message>
        <source>Odds ratio</source>
        <translation>优势比</translation>
    </message>
    <message>
        <source>    Null deviance: {value} on {degrees} degrees of freedom</source>
        <translation>零模型偏差：{value}，自由度 {degrees}</translation>
    </message>
    <message>
        <source>Residual deviance: {value} on {degrees} degrees of freedom</source>
        <translation>残差偏差：{value}，自由度 {degrees}</translation>
    </message>
    <message>
        <source>(over the {count:,} points, not the rows)</source>
        <translation>（按 {count:,} 个点计，而非按行）</translation>
    </message>
    <message>
        <source>Log-likelihood: {value} (null model: {null})</source>
        <translation>对数似然：{value}（零模型：{null}）</translation>
    </message>
    <message>
        <source>Against the null model: {test}</source>
        <translation>与零模型比较：{test}</translation>
    </message>
    <message>
        <source>actual {name}</source>
        <translation>实际 {name}</translation>
    </message>
    <message>
        <source>predicted {name}</source>
        <translation>预测 {name}</translation>
    </message>
    <message>
        <source>Coefficients in the limit:</source>
        <translation>极限处的系数：</translation>
    </message>
    <message>
        <source>Coefficients at the optimum:</source>
        <translation>最优解处的系数：</translation>
    </message>
    <message>
        <source>Signif. codes:</source>
        <translation>显著性标记：</translation>
    </message>
    <message>
        <source>row</source>
        <translation>行</translation>
    </message>
    <message>
        <source>predicted</source>
        <translation>预测</translation>
    </message>
    <message>
        <source>outside the data</source>
        <translation>超出数据范围</translation>
    </message>
    <message>
        <source>… of {count:,} rows. --predictions F.csv writes them all.</source>
        <translation>……共 {count:,} 行。用 --predictions F.csv 可写出全部结果。</translation>
    </message>
    <message>
        <source>Predictions for {name}</source>
        <translation>{name} 的预测结果</translation>
    </message>
    <message>
        <source>Save the predictions…</source>
        <translation>保存预测结果…</translation>
    </message>
    <message>
        <source>actual</source>
        <translation>实际</translation>
    </message>
    <message>
        <source>{message} (see {program} --help)</source>
        <translation>{message}（参见 {program} --help）</translation>
    </message>
    <message>
        <source>built-in points in place of FILE</source>
        <translation>用内置示例代替 FILE</translation>
    </message>
    <message>
        <source>give FILE or --example, not both</source>
        <translation>FILE 和 --example 只能给出其中一个</translation>
    </message>
    <message>
        <source>give the FILE to fit</source>
        <translation>请给出要拟合的文件 FILE</translation>
    </message>
    <message>
        <source>Train without a window.</source>
        <translation>不打开窗口，直接训练。</translation>
    </message>
    <message>
        <source>a table or a .logitlab file</source>
        <translation>表格或 .logitlab 文件</translation>
    </message>
    <message>
        <source>output</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>print one JSON object</source>
        <translation>输出一个 JSON 对象</translation>
    </message>
    <message>
        <source>the language of messages (default: the system&apos;s)</source>
        <translation>提示信息的语言（默认跟随系统）</translation>
    </message>
    <message>
        <source>the coefficient table, with errors and odds ratios</source>
        <translation>系数表，含标准误和优势比</translation>
    </message>
    <message>
        <source>usage: </source>
        <translation>用法：</translation>
    </message>
    <message>
        <source>positional arguments</source>
        <translation>位置参数</translation>
    </message>
    <message>
        <source>options</source>
        <translation>选项</translation>
    </message>
    <message>
        <source>show this help message and exit</source>
        <translation>显示此帮助并退出</translation>
    </message>
    <message>
        <source>unrecognized arguments: %s</source>
        <translation>无法识别的参数：%s</translation>
    </message>
    <message>
        <source>argument %(argument_name)s: %(message)s</source>
        <translation>参数 %(argument_name)s：%(message)s</translation>
    </message>
    <message>
        <source>not allowed with argument %s</source>
        <translation>不能与参数 %s 同时使用</translation>
    </message>
    <message>
        <source>expected one argument</source>
        <translation>需要一个值</translation>
    </message>
    <message>
        <source>invalid choice: %(value)r (choose from %(choices)s)</source>
        <translation>没有 %(value)r 这个选项（可选：%(choices)s）</translation>
    </message>
    <message>
        <source>invalid %(type)s value: %(value)r</source>
        <translation>%(value)r 不是有效的 %(type)s 值</translation>
    </message>
    <message>
        <source>the following arguments are required: %s</source>
        <translation>缺少参数：%s</translation>
    </message>
    <message>
        <source>cross-validate; all leaves one out</source>
        <translation>交叉验证；all 为留一法</translation>
    </message>
    <message>
        <source>score the rows of a second table</source>
        <translation>预测另一张表格的各行</translation>
    </message>
    <message>
        <source>write every step</source>
        <translation>写出每一步</translation>
    </message>
    <message>
        <source>write the points, or NEW&apos;s rows, with predictions</source>
        <translation>写出数据点（或 NEW 的各行）及预测结果</translation>
    </message>
    <message>
        <source>draw the result, or animate the run</source>
        <translation>画出结果，或把训练过程做成动画</translation>
    </message>
    <message>
        <source>which plot to draw (default: all)</source>
        <translation>画哪一幅图（默认：all）</translation>
    </message>
    <message>
        <source>write a NumPy script that repeats the run</source>
        <translation>写出可重现本次训练的 NumPy 脚本</translation>
    </message>
    <message>
        <source>Mark a folder of hand-ins.</source>
        <translation>批改一个文件夹中的作业。</translation>
    </message>
    <message>
        <source>your lesson file, or a built-in lesson&apos;s number</source>
        <translation>你的课程文件，或内置课程的编号</translation>
    </message>
    <message>
        <source>the students&apos; .handin files</source>
        <translation>存放学生 .handin 文件的文件夹</translation>
    </message>
    <message>
        <source>write the marks here, for Excel</source>
        <translation>把成绩写入此文件，可用 Excel 打开</translation>
    </message>
    <message>
        <source>Run your own sigmoid, cost, gradient and descent, and name any slip.</source>
        <translation>运行你自己写的 sigmoid、代价、梯度和梯度下降，并指出错在哪里。</translation>
    </message>
    <message>
        <source>a .py file, a notebook, or a folder of them</source>
        <translation>.py 文件、笔记本，或存放它们的文件夹</translation>
    </message>
    <message>
        <source>write a row for each file here</source>
        <translation>把结果写到这里，每个文件一行</translation>
    </message>
    <message>
        <source>training options</source>
        <translation>训练选项</translation>
    </message>
    <message>
        <source>the strength of the penalty</source>
        <translation>正则化的强度</translation>
    </message>
    <message>
        <source>l1 takes weights to exactly 0 (default: l2)</source>
        <translation>l1 会使权重恰好为 0（默认：l2）</translation>
    </message>
    <message>
        <source>hold out a second table, with labels</source>
        <translation>用带标签的第二张表作验证集</translation>
    </message>
    <message>
        <source>hold out these rows, such as &quot;year&gt;79&quot;</source>
        <translation>用这些行作验证集，如 &quot;year&gt;79&quot;</translation>
    </message>
    <message>
        <source>for mini-batches, the hold-out set and folds</source>
        <translation>用于小批量、验证集和各折的划分</translation>
    </message>
    <message>
        <source>training</source>
        <translation>训练集</translation>
    </message>
    <message>
        <source>the learning rate (for a table: 1/L)</source>
        <translation>学习率（表格默认取 1/L）</translation>
    </message>
    <message>
        <source>make exactly N updates</source>
        <translation>恰好更新 N 次</translation>
    </message>
    <message>
        <source>the start, in data units; write --init=…</source>
        <translation>初始参数，用数据的原始单位；请写成 --init=…</translation>
    </message>
    <message>
        <source>on for a table</source>
        <translation>表格默认开启</translation>
    </message>
    <message>
        <source>keep three to twelve classes</source>
        <translation>保留三到十二个类别</translation>
    </message>
    <message>
        <source>polynomial terms, 1 to 6</source>
        <translation>多项式次数，1 到 6</translation>
    </message>
    <message>
        <source>points in a mini-batch (0: all)</source>
        <translation>每个小批量的点数（0 表示全部）</translation>
    </message>
    <message>
        <source>the share of each class to hold out</source>
        <translation>每个类别留作验证集的比例</translation>
    </message>
    <message>
        <source>class 1 when P(y=1) ≥ T (default: 0.5)</source>
        <translation>P(y=1) ≥ T 时判为类别 1（默认：0.5）</translation>
    </message>
    <message>
        <source>{text} is not a whole number from 0 to {most:.0e}</source>
        <translation>{text} 不是 0 到 {most:.0e} 之间的整数</translation>
    </message>
    <message>
        <source>ROC curve</source>
        <translation>ROC 曲线</translation>
    </message>
    <message>
        <source>false positive rate</source>
        <translation>假正例率</translation>
    </message>
    <message>
        <source>precision</source>
        <translation>精确率</translation>
    </message>
    <message>
        <source>recall</source>
        <translation>召回率</translation>
    </message>
    <message>
        <source>% of each row</source>
        <translation>占每行的 %</translation>
    </message>
    <message>
        <source>actual {actual}
predicted {predicted}
{count:,} of {total:,}</source>
        <translation>实际 {actual}
预测 {predicted}
{total:,} 个中的 {count:,} 个</translation>
    </message>
    <message>
        <source>predicted P(y=1)</source>
        <translation>预测的 P(y=1)</translation>
    </message>
    <message>
        <source>share that is class 1</source>
        <translation>类别 1 的实际比例</translation>
    </message>
    <message>
        <source>perfectly calibrated</source>
        <translation>完全校准</translation>
    </message>
    <message>
        <source>{count:,} points
predicted {predicted}
observed {observed}</source>
        <translation>{count:,} 个点
预测 {predicted}
实际 {observed}</translation>
    </message>
    <message>
        <source>threshold</source>
        <translation>阈值</translation>
    </message>
    <message>
        <source>total cost of mistakes</source>
        <translation>误判总成本</translation>
    </message>
    <message>
        <source>now {cost}</source>
        <translation>当前 {cost}</translation>
    </message>
    <message>
        <source>least {cost}</source>
        <translation>最低 {cost}</translation>
    </message>
    <message>
        <source>{name}. Double-click a cell to change it.</source>
        <translation>{name}。双击单元格可修改。</translation>
    </message>
    <message>
        <source>This point&apos;s share of the gradient for {name}: {formula}. Held-out points have none, nor have those outside this step&apos;s batch.</source>
        <translation>该点对 {name} 的梯度的贡献：{formula}。验证集中的点和本步小批量之外的点没有贡献。</translation>
    </message>
    <message>
        <source>The true class</source>
        <translation>真实类别</translation>
    </message>
    <message>
        <source>P(true)</source>
        <translation>P(真实类别)</translation>
    </message>
    <message>
        <source>The probability given to the true class</source>
        <translation>模型给真实类别的概率</translation>
    </message>
    <message>
        <source>This point&apos;s loss</source>
        <translation>该点的损失</translation>
    </message>
    <message>
        <source>The error</source>
        <translation>误差</translation>
    </message>
    <message>
        <source>f(true)</source>
        <translation>f(真实)</translation>
    </message>
    <message>
        <source>The f of the true class</source>
        <translation>真实类别的 f</translation>
    </message>
    <message>
        <source>The sum of this point&apos;s losses in each class&apos;s model</source>
        <translation>该点在各类别模型中的损失之和</translation>
    </message>
    <message>
        <source>The error. Yₖ is 1 for a point of class k, and 0 for any other.</source>
        <translation>误差。属于类别 k 的点 Yₖ 为 1，其余为 0。</translation>
    </message>
    <message>
        <source>Σ (∂: this batch)</source>
        <translation>Σ（∂：本批）</translation>
    </message>
    <message>
        <source>Σ training points</source>
        <translation>Σ 训练点</translation>
    </message>
    <message>
        <source>Σ all points</source>
        <translation>Σ 全部点</translation>
    </message>
    <message>
        <source>Copy takes up to {most:,} points. For more, use File ▸ Export.</source>
        <translation>最多可复制 {most:,} 个点。更多的点请用“文件 ▸ 导出”。</translation>
    </message>
    <message>
        <source>penalty {value}</source>
        <translation>正则项 {value}</translation>
    </message>
    <message>
        <source>Likelihood</source>
        <translation>似然</translation>
    </message>
    <message>
        <source>Log-likelihood</source>
        <translation>对数似然</translation>
    </message>
    <message>
        <source>Next update</source>
        <translation>下一次更新</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>合计</translation>
    </message>
    <message>
        <source>Batch of {size:,}</source>
        <translation>本批 {size:,} 点</translation>
    </message>
    <message>
        <source>This term never varies, so g ← 0</source>
        <translation>该项是常数，所以 g ← 0</translation>
    </message>
    <message>
        <source>Penalty</source>
        <translation>正则项</translation>
    </message>
    <message>
        <source>|{weight}| ≤ {amount}, so it stops at 0: {name} ← 0</source>
        <translation>|{weight}| ≤ {amount}，到 0 为止：{name} ← 0</translation>
    </message>
    <message>
        <source>L1 shrinks</source>
        <translation>L1 收缩</translation>
    </message>
    <message>
        <source>The way to the bottom of its bowl, with L1&apos;s creases added, is {step}</source>
        <translation>二次近似加上 L1 的折痕后，到最低点的步长为 {step}</translation>
    </message>
    <message>
        <source>H⁻¹·∇J, with H adjusted so that the cost falls, gives {step}</source>
        <translation>调整 H 以保证代价下降后，H⁻¹·∇J 得 {step}</translation>
    </message>
    <message>
        <source>Its row of H⁻¹, times the whole gradient ∇J, gives {step}</source>
        <translation>H⁻¹ 的对应行乘以整个梯度 ∇J，得 {step}</translation>
    </message>
    <message>
        <source>{name} goes from {old} to {new}</source>
        <translation>{name} 由 {old} 变为 {new}</translation>
    </message>
    <message>
        <source>Its rule turns g into {step}</source>
        <translation>按其规则，由 g 得 {step}</translation>
    </message>
    <message>
        <source>Data&apos;s units</source>
        <translation>原始单位</translation>
    </message>
    <message>
        <source>From the likelihood to the cost</source>
        <translation>从似然到代价</translation>
    </message>
    <message>
        <source>From the totals to the next step</source>
        <translation>从合计到下一步</translation>
    </message>
    <message>
        <source>One point, class by class</source>
        <translation>一个点在各类别上的计算</translation>
    </message>
    <message>
        <source>Class k</source>
        <translation>类别 k</translation>
    </message>
    <message>
        <source>The class whose z, error and gradient are shown</source>
        <translation>显示哪个类别的 z、误差和梯度</translation>
    </message>
    <message>
        <source>Next step for</source>
        <translation>下一步的计算：</translation>
    </message>
    <message>
        <source>Or click a total in the table</source>
        <translation>也可以单击表中的合计</translation>
    </message>
    <message>
        <source>Cost</source>
        <translation>代价</translation>
    </message>
    <message>
        <source>Point {number:,}</source>
        <translation>第 {number:,} 个点</translation>
    </message>
    <message>
        <source>Add points to see the cost of every choice of weights.</source>
        <translation>添加点后，这里会显示每组权重对应的代价。</translation>
    </message>
    <message>
        <source>crease</source>
        <translation>折痕</translation>
    </message>
    <message>
        <source>downhill</source>
        <translation>下坡方向</translation>
    </message>
    <message>
        <source>Click to descend from here</source>
        <translation>单击可从这里开始下降</translation>
    </message>
    <message>
        <source>At the optimum, the weights not shown differ too</source>
        <translation>在最优解处，未显示的权重也不同</translation>
    </message>
    <message>
        <source>Drag to turn</source>
        <translation>拖动可旋转</translation>
    </message>
    <message>
        <source>Something went wrong, but your work is safe: {error}</source>
        <translation>程序出错了，但当前内容没有丢失：{error}</translation>
    </message>
    <message>
        <source>Learn and teach logistic regression by watching it work.</source>
        <translation>直观地学习和讲授逻辑回归。</translation>
    </message>
    <message>
        <source>Made with</source>
        <translation>使用的开源库</translation>
    </message>
    <message>
        <source>Example data</source>
        <translation>示例数据</translation>
    </message>
    <message>
        <source>Formula</source>
        <translation>公式</translation>
    </message>
    <message>
        <source>Open a lesson file…</source>
        <translation>打开课程文件…</translation>
    </message>
    <message>
        <source>Forget my progress</source>
        <translation>清除学习进度</translation>
    </message>
    <message>
        <source>Leave the lesson</source>
        <translation>退出课程</translation>
    </message>
    <message>
        <source>Open a Lesson</source>
        <translation>打开课程</translation>
    </message>
    <message>
        <source>New to this? Start lesson 1</source>
        <translation>初次接触？从第 1 课开始</translation>
    </message>
    <message>
        <source>Thirteen short lessons, from the sigmoid to softmax</source>
        <translation>十三节短课，从 Sigmoid 函数讲到 Softmax</translation>
    </message>
    <message>
        <source>Lesson</source>
        <translation>课程</translation>
    </message>
    <message>
        <source>Explanation</source>
        <translation>讲解</translation>
    </message>
    <message>
        <source>The step before (Page Up)</source>
        <translation>回到上一步（Page Up）</translation>
    </message>
    <message>
        <source>Go on (Page Down)</source>
        <translation>继续（Page Down）</translation>
    </message>
    <message>
        <source>Hand in…</source>
        <translation>交作业…</translation>
    </message>
    <message>
        <source>Lesson {number} · {title}</source>
        <translation>第 {number} 课 · {title}</translation>
    </message>
    <message>
        <source>Next lesson</source>
        <translation>下一课</translation>
    </message>
    <message>
        <source>Finish</source>
        <translation>完成</translation>
    </message>
    <message>
        <source>Step {number}, answered</source>
        <translation>第 {number} 步，已作答</translation>
    </message>
    <message>
        <source>Step {number}, shown</source>
        <translation>第 {number} 步，看过演示</translation>
    </message>
    <message>
        <source>Step {number}, done</source>
        <translation>第 {number} 步，已完成</translation>
    </message>
    <message>
        <source>All steps</source>
        <translation>全部步骤</translation>
    </message>
    <message>
        <source>Step {number}</source>
        <translation>第 {number} 步</translation>
    </message>
    <message>
        <source>**As you predicted.**</source>
        <translation>**你猜对了。**</translation>
    </message>
    <message>
        <source>**Not as you predicted** (“{choice}”).</source>
        <translation>**和你猜的不一样**（“{choice}”）。</translation>
    </message>
    <message>
        <source>Only code that you have checked is marked.</source>
        <translation>只有检查过的代码才会计分。</translation>
    </message>
    <message>
        <source>Your teacher will mark this. Every try is handed in, and the best counts.</source>
        <translation>此题由老师批改。每次尝试都会提交，按最好的一次计分。</translation>
    </message>
    <message>
        <source>Your teacher will mark this answer. You can change it until you hand in.</source>
        <translation>此答案由老师批改。提交之前可以随时修改。</translation>
    </message>
    <message>
        <source>Hint</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>Do the task for me (D)</source>
        <translation>演示这个任务的做法（D）</translation>
    </message>
    <message>
        <source>Start this step again</source>
        <translation>重做这一步</translation>
    </message>
    <message>
        <source>Your answer</source>
        <translation>你的答案</translation>
    </message>
    <message>
        <source>Check</source>
        <translation>检查</translation>
    </message>
    <message>
        <source>Predict first</source>
        <translation>先猜一猜</translation>
    </message>
    <message>
        <source>**Hint:**</source>
        <translation>**提示：**</translation>
    </message>
    <message>
        <source>You got there at step {step:,}.</source>
        <translation>你在第 {step:,} 步达到了目标。</translation>
    </message>
    <message>
        <source>Shown</source>
        <translation>已演示</translation>
    </message>
    <message>
        <source>**Answer:** {choice}</source>
        <translation>**答案：**{choice}</translation>
    </message>
    <message>
        <source>That is not a number, or a clear sum. Try 0.25, 50%, 3:2 or 1/(2×(1+e^-3)).</source>
        <translation>这不是数字，也不是明确的算式。可以写成 0.25、50%、3:2 或 1/(2×(1+e^-3))。</translation>
    </message>
    <message>
        <source>That is right as far as it goes, but has too few decimals. Give more.</source>
        <translation>算得没错，只是小数位数太少。请多写几位。</translation>
    </message>
    <message>
        <source>The size is right. Check the sign.</source>
        <translation>绝对值对了，请检查符号。</translation>
    </message>
    <message>
        <source>That is out by a factor of 100: 50% is the same as 0.5.</source>
        <translation>差了 100 倍：50% 等于 0.5。</translation>
    </message>
    <message>
        <source>That comes to {value}.</source>
        <translation>这个算式等于 {value}。</translation>
    </message>
    <message>
        <source>Not quite.</source>
        <translation>还不对。</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>Your turn</source>
        <translation>试一试</translation>
    </message>
    <message>
        <source>“{name}” has no such level.</source>
        <translation>“{name}”没有这个水平。</translation>
    </message>
    <message>
        <source>columns (COL is a name, or a number from 1)</source>
        <translation>列（COL 是列名，或从 1 开始的列号）</translation>
    </message>
    <message>
        <source>a feature; once for each</source>
        <translation>特征；每个特征写一次</translation>
    </message>
    <message>
        <source>the label (default: the last column)</source>
        <translation>标签（默认：最后一列）</translation>
    </message>
    <message>
        <source>the label that is class 1</source>
        <translation>作为类别 1 的标签值</translation>
    </message>
    <message>
        <source>the label that is class 0</source>
        <translation>作为类别 0 的标签值</translation>
    </message>
    <message>
        <source>every other label is class 0</source>
        <translation>其余标签值都算作类别 0</translation>
    </message>
    <message>
        <source>take its numbers as levels</source>
        <translation>把该列的数字当作分类水平</translation>
    </message>
    <message>
        <source>the level with no term</source>
        <translation>参照水平</translation>
    </message>
    <message>
        <source>add their products</source>
        <translation>加入两列的交互项</translation>
    </message>
    <message>
        <source>shaping (a RULE is such as &quot;year&gt;79&quot;; --x takes RULE, log(COL) and COL^N, --y RULE)</source>
        <translation>变换（RULE 形如 &quot;year&gt;79&quot;；--x 可用 RULE、log(COL) 和 COL^N，--y 可用 RULE）</translation>
    </message>
    <message>
        <source>use only these rows</source>
        <translation>只使用这些行</translation>
    </message>
    <message>
        <source>below A, A to below B, and from B</source>
        <translation>小于 A、A 到小于 B、B 及以上</translation>
    </message>
    <message>
        <source>grouped rows</source>
        <translation>分组数据</translation>
    </message>
    <message>
        <source>each row occurs this often</source>
        <translation>每行出现的次数</translation>
    </message>
    <message>
        <source>the label counts successes out of this many, or is their share</source>
        <translation>标签是这么多次试验中的成功次数或成功比例</translation>
    </message>
    <message>
        <source>the label counts successes, and this failures</source>
        <translation>失败次数；此时标签是成功次数</translation>
    </message>
    <message>
        <source>reading a table</source>
        <translation>读取表格</translation>
    </message>
    <message>
        <source>a code for a missing cell, such as 9999</source>
        <translation>表示缺失的代码，例如 9999</translation>
    </message>
    <message>
        <source>AA, Aa and aa are three levels</source>
        <translation>AA、Aa 和 aa 是三个水平</translation>
    </message>
    <message>
        <source>the sheet of a workbook</source>
        <translation>工作簿中的工作表</translation>
    </message>
    <message>
        <source>such as utf-8 or gbk</source>
        <translation>例如 utf-8 或 gbk</translation>
    </message>
    <message>
        <source>one of: {names}; or the character</source>
        <translation>可选：{names}；也可直接给出字符</translation>
    </message>
    <message>
        <source>the decimal mark</source>
        <translation>小数点符号</translation>
    </message>
    <message>
        <source>whether a row names the columns</source>
        <translation>是否有表头行</translation>
    </message>
    <message>
        <source>{option} applies only to a table.</source>
        <translation>{option} 只适用于表格。</translation>
    </message>
    <message>
        <source>write {text} as COL=V</source>
        <translation>请把 {text} 写成 COL=V 的形式</translation>
    </message>
    <message>
        <source>The row on line {line} has the weight {weight}. Only whole weights are read, as how often a row occurs.</source>
        <translation>第 {line} 行的权重是 {weight}。只能读取整数权重，即该行出现的次数。</translation>
    </message>
    <message>
        <source>Line {line} of the ARFF file cannot be read.</source>
        <translation>无法读取 ARFF 文件的第 {line} 行。</translation>
    </message>
    <message>
        <source>Write such numbers as 2500 or 2.5, or use a workbook.</source>
        <translation>请把这样的数写成 2500 或 2.5，或改用工作簿。</translation>
    </message>
    <message>
        <source>Rows with too few or too many cells: {count} (lines: {lines}).</source>
        <translation>有 {count} 行的单元格过少或过多（行号：{lines}）。</translation>
    </message>
    <message>
        <source>The column “{name}” is in {unit}, but the model was trained in {trained}.</source>
        <translation>“{name}”列的单位是 {unit}，但训练模型时用的是 {trained}。</translation>
    </message>
    <message>
        <source>The model cannot use “{value}” in the column “{name}” on line {line}.</source>
        <translation>模型无法使用第 {line} 行“{name}”列中的“{value}”。</translation>
    </message>
    <message>
        <source>plain numbers</source>
        <translation>不带单位的数</translation>
    </message>
    <message>
        <source>It was trained in {unit}.</source>
        <translation>训练时用的是：{unit}。</translation>
    </message>
    <message>
        <source>Give every column a name.</source>
        <translation>请给每一列起名。</translation>
    </message>
    <message>
        <source>The second table lacks these columns: {names}.</source>
        <translation>第二张表缺少这些列：{names}。</translation>
    </message>
    <message>
        <source>The second table has several columns called “{name}”.</source>
        <translation>第二张表中有多列都叫“{name}”。</translation>
    </message>
    <message>
        <source>The second table needs a header with these columns: {names}.</source>
        <translation>第二张表需要表头，且包含这些列：{names}。</translation>
    </message>
    <message>
        <source>The second table has {count} columns, and needs these: {names}.</source>
        <translation>第二张表有 {count} 列，而所需的列是：{names}。</translation>
    </message>
    <message>
        <source>The column “{name}” is chosen twice.</source>
        <translation>列“{name}”被选了两次。</translation>
    </message>
    <message>
        <source>No column is left to be a feature.</source>
        <translation>没有剩下可作特征的列。</translation>
    </message>
    <message>
        <source>No single column is called “{name}”.</source>
        <translation>没有唯一一列叫“{name}”。</translation>
    </message>
    <message>
        <source>Give a name or a number.</source>
        <translation>请给出列名或列号。</translation>
    </message>
    <message>
        <source>Rows can be grouped in only one way.</source>
        <translation>分组方式只能选一种。</translation>
    </message>
    <message>
        <source>Give one of --count, --trials and --failures.</source>
        <translation>--count、--trials 和 --failures 只能给出一个。</translation>
    </message>
    <message>
        <source>A label that counts successes has no classes to choose from.</source>
        <translation>标签是成功次数时，没有类别可选。</translation>
    </message>
    <message>
        <source>Leave out --positive and --negative.</source>
        <translation>请去掉 --positive 和 --negative。</translation>
    </message>
    <message>
        <source>It is unclear which column is the label: “{name}” is the likeliest.</source>
        <translation>不清楚哪一列是标签：最可能是“{name}”。</translation>
    </message>
    <message>
        <source>The last column, “{last}”, has only one class; two are needed.</source>
        <translation>最后一列“{last}”只有一个类别；需要两个。</translation>
    </message>
    <message>
        <source>Give {options}, or another column.</source>
        <translation>请给出 {options}，或指定另一列。</translation>
    </message>
    <message>
        <source>This file&apos;s format is {format}, which is not read. Save the table as CSV.</source>
        <translation>此文件是 {format} 格式，无法读取。请把表格另存为 CSV。</translation>
    </message>
    <message>
        <source>“{value}” in the column “{name}” on line {line} is not a count: a whole number, 0 or more.</source>
        <translation>第 {line} 行列“{name}”中的“{value}”不是频数：频数须为非负整数。</translation>
    </message>
    <message>
        <source>On line {line}, the share {value} in “{label}” is no whole number out of the {trials} trials in “{name}”.</source>
        <translation>第 {line} 行中，“{label}”的比例 {value} 乘以“{name}”的 {trials} 次试验不是整数。</translation>
    </message>
    <message>
        <source>On line {line}, “{label}” counts {value} successes, but “{name}” has only {trials} trials.</source>
        <translation>第 {line} 行中，“{label}”有 {value} 次成功，但“{name}”只有 {trials} 次试验。</translation>
    </message>
    <message>
        <source>The table looks grouped: “{name}” seems to say how often each row occurs.</source>
        <translation>这像是分组数据：“{name}”似乎是每一行的频数。</translation>
    </message>
    <message>
        <source>The table looks grouped: “{label}” seems to count successes out of “{name}”.</source>
        <translation>这像是分组数据：“{label}”似乎是“{name}”次试验中的成功次数。</translation>
    </message>
    <message>
        <source>The table looks grouped: “{label}” seems to count successes, and “{name}” failures.</source>
        <translation>这像是分组数据：“{label}”似乎是成功次数，“{name}”是失败次数。</translation>
    </message>
    <message>
        <source>Give {options}; or, if it is not grouped, name the features with --x.</source>
        <translation>请给出 {options}；若不是分组数据，请用 --x 指定特征。</translation>
    </message>
    <message>
        <source>More…</source>
        <translation>详情…</translation>
    </message>
    <message>
        <source>Read the whole message</source>
        <translation>查看完整消息</translation>
    </message>
    <message>
        <source>Finishing the files before quitting…</source>
        <translation>正在写入文件，完成后退出…</translation>
    </message>
    <message>
        <source>No copy of unsaved work can be kept, so save it yourself. {reason}</source>
        <translation>无法自动保留未保存内容的副本，请手动保存。{reason}</translation>
    </message>
    <message>
        <source>Standardised weights</source>
        <translation>标准化后的权重</translation>
    </message>
    <message>
        <source>Cost when {value}</source>
        <translation>{value} 时的代价</translation>
    </message>
    <message>
        <source>Other weights stay as they are</source>
        <translation>其余权重保持不变</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>预览</translation>
    </message>
    <message>
        <source>points</source>
        <translation>点数</translation>
    </message>
    <message>
        <source>Colour: {name}</source>
        <translation>颜色：{name}</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>各列</translation>
    </message>
    <message>
        <source>Feature</source>
        <translation>特征</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>取值</translation>
    </message>
    <message>
        <source>Missing</source>
        <translation>缺失</translation>
    </message>
    <message>
        <source>Predicted</source>
        <translation>预测目标</translation>
    </message>
    <message>
        <source>Counts</source>
        <translation>频数</translation>
    </message>
    <message>
        <source>Number</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>Category</source>
        <translation>分类</translation>
    </message>
    <message>
        <source>As a category, each value gets a weight of its own.</source>
        <translation>作为分类变量时，每个取值各有一个权重。</translation>
    </message>
    <message>
        <source>Spellings</source>
        <translation>写法</translation>
    </message>
    <message>
        <source>Merge alike</source>
        <translation>合并写法</translation>
    </message>
    <message>
        <source>Keep apart</source>
        <translation>区分写法</translation>
    </message>
    <message>
        <source>Whether spellings such as AA, Aa and aa are one level or several.</source>
        <translation>AA、Aa 和 aa 这样的写法算一个水平还是多个。</translation>
    </message>
    <message>
        <source>Empty</source>
        <translation>空列</translation>
    </message>
    <message>
        <source>Id</source>
        <translation>编号</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>{low} to {high}</source>
        <translation>{low} 至 {high}</translation>
    </message>
    <message>
        <source>{count} values: {values}, …</source>
        <translation>{count} 个取值：{values}, …</translation>
    </message>
    <message>
        <source>Predict</source>
        <translation>预测</translation>
    </message>
    <message>
        <source>one case</source>
        <translation>一个样本</translation>
    </message>
    <message>
        <source>a case that occurs many times</source>
        <translation>重复多次的样本</translation>
    </message>
    <message>
        <source>successes out of trials</source>
        <translation>成功次数与试验次数</translation>
    </message>
    <message>
        <source>successes and failures</source>
        <translation>成功次数与失败次数</translation>
    </message>
    <message>
        <source>Each row is</source>
        <translation>每一行是</translation>
    </message>
    <message>
        <source>Swap the classes</source>
        <translation>交换类别</translation>
    </message>
    <message>
        <source>All the others</source>
        <translation>其余所有类别</translation>
    </message>
    <message>
        <source>By a rule</source>
        <translation>按规则</translation>
    </message>
    <message>
        <source>All {count} classes</source>
        <translation>全部 {count} 个类别</translation>
    </message>
    <message>
        <source>Trials</source>
        <translation>试验次数</translation>
    </message>
    <message>
        <source>Failures</source>
        <translation>失败次数</translation>
    </message>
    <message>
        <source>Is “{name}” the class to predict? The table does not say which is class 1.</source>
        <translation>要预测的是“{name}”吗？表格没有说明哪一类是类别 1。</translation>
    </message>
    <message>
        <source>No row has a value for each of those features.</source>
        <translation>没有任何一行同时具有这些特征的值。</translation>
    </message>
    <message>
        <source>bands</source>
        <translation>分段</translation>
    </message>
    <message>
        <source>Find a column</source>
        <translation>查找列</translation>
    </message>
    <message>
        <source>Interactions and more</source>
        <translation>交互项及更多</translation>
    </message>
    <message>
        <source>Change the rule…</source>
        <translation>修改规则…</translation>
    </message>
    <message>
        <source>{count} terms</source>
        <translation>{count} 项</translation>
    </message>
    <message>
        <source>1 term</source>
        <translation>1 项</translation>
    </message>
    <message>
        <source>Use only this feature</source>
        <translation>只用这个特征</translation>
    </message>
    <message>
        <source>Treat its values as categories</source>
        <translation>作为分类变量</translation>
    </message>
    <message>
        <source>Reference level</source>
        <translation>参照水平</translation>
    </message>
    <message>
        <source>Interaction with</source>
        <translation>添加交互项</translation>
    </message>
    <message>
        <source>Numbers</source>
        <translation>数值变量</translation>
    </message>
    <message>
        <source>{count:,} missing</source>
        <translation>缺失 {count:,}</translation>
    </message>
    <message>
        <source>Categories, compared with “{level}”</source>
        <translation>分类变量，以“{level}”为参照</translation>
    </message>
    <message>
        <source>Categories</source>
        <translation>分类变量</translation>
    </message>
    <message>
        <source>{count:,} levels</source>
        <translation>{count:,} 个水平</translation>
    </message>
    <message>
        <source>Remove this interaction</source>
        <translation>移除此交互项</translation>
    </message>
    <message>
        <source>Only {rule}</source>
        <translation>只用 {rule}</translation>
    </message>
    <message>
        <source>Use the other rows too</source>
        <translation>也使用其余的行</translation>
    </message>
    <message>
        <source>{count:,} points are in use.</source>
        <translation>正在使用 {count:,} 个点。</translation>
    </message>
    <message>
        <source>{count:,} of {total:,} rows are in use.</source>
        <translation>{total:,} 行中使用了 {count:,} 行。</translation>
    </message>
    <message>
        <source>{count:,} of {total:,} rows are in use; the rest lack {names}.</source>
        <translation>使用 {total:,} 行中的 {count:,} 行；其余各行缺少 {names}。</translation>
    </message>
    <message>
        <source>Use every numeric column</source>
        <translation>使用所有数值列</translation>
    </message>
    <message>
        <source>Interactions</source>
        <translation>交互项</translation>
    </message>
    <message>
        <source>Changing…</source>
        <translation>正在更改…</translation>
    </message>
    <message>
        <source>The model now uses {after:,} complete rows, where it used {before:,}. Its cost and accuracy are over other rows than before.</source>
        <translation>模型现在使用 {after:,} 个完整行，此前为 {before:,} 行。代价和准确率所依据的行已经改变。</translation>
    </message>
    <message>
        <source>The weights blew up. Press **Reset**, and try other settings.</source>
        <translation>权重发散了。请点击**重置**，换一组设置再试。</translation>
    </message>
    <message>
        <source>That is more steps than the task allows. Press **Reset** for a new try.</source>
        <translation>步数超过了任务的要求。请点击**重置**再试一次。</translation>
    </message>
    <message>
        <source>model set by hand</source>
        <translation>手动设置了模型</translation>
    </message>
    <message>
        <source>points changed</source>
        <translation>改动了数据点</translation>
    </message>
    <message>
        <source>You moved the model by hand, which this task is not about. Press ↺ to start again.</source>
        <translation>你手动改了模型，这样不算完成任务。请点击 ↺ 重来。</translation>
    </message>
    <message>
        <source>This task needs the given points as they were. Undo, or press ↺.</source>
        <translation>这个任务不能改动原有的点。请撤销，或点击 ↺ 重来。</translation>
    </message>
    <message>
        <source>Code</source>
        <translation>代码</translation>
    </message>
    <message>
        <source>Could not print the result: {reason}.</source>
        <translation>无法输出结果：{reason}。</translation>
    </message>
    <message>
        <source>{doing} {share:4.0%} (Ctrl+C stops)</source>
        <translation>{doing} {share:4.0%}（按 Ctrl+C 停止）</translation>
    </message>
    <message>
        <source>fitting</source>
        <translation>正在拟合</translation>
    </message>
    <message>
        <source>cross-validating</source>
        <translation>正在交叉验证</translation>
    </message>
    <message>
        <source>writing</source>
        <translation>正在写入</translation>
    </message>
    <message>
        <source>reading</source>
        <translation>正在读取</translation>
    </message>
    <message>
        <source>Training needs points of both classes.</source>
        <translation>训练需要两个类别的点。</translation>
    </message>
    <message>
        <source>The name after --plot must end in .png, .svg or .gif.</source>
        <translation>--plot 后的文件名必须以 .png、.svg 或 .gif 结尾。</translation>
    </message>
    <message>
        <source>“{name}” is already the input or another output; use another name.</source>
        <translation>“{name}”已被用作输入或另一项输出，请换一个名字。</translation>
    </message>
    <message>
        <source>Could not write “{name}”: there is no folder “{folder}”.</source>
        <translation>无法写入“{name}”：文件夹“{folder}”不存在。</translation>
    </message>
    <message>
        <source>Could not write “{name}”: it is a folder.</source>
        <translation>无法写入“{name}”：它是一个文件夹。</translation>
    </message>
    <message>
        <source>{advice} Try {options}.</source>
        <translation>{advice}可以试试 {options}。</translation>
    </message>
    <message>
        <source>{count:,} points; features: {features}; class 1 is {label} = {one}, class 0 is {zero}</source>
        <translation>{count:,} 个点；特征：{features}；类别 1 是 {label} = {one}，类别 0 是 {zero}</translation>
    </message>
    <message>
        <source>{count:,} points; features: {features}; {label} has the classes {classes}</source>
        <translation>{count:,} 个点；特征：{features}；{label} 的类别为 {classes}</translation>
    </message>
    <message>
        <source>{count:,} points; features: {features}; class 1 is {one}, class 0 is {zero}</source>
        <translation>{count:,} 个点；特征：{features}；类别 1 是 {one}，类别 0 是 {zero}</translation>
    </message>
    <message>
        <source>step {step}   cost {cost:.10g}</source>
        <translation>第 {step} 步   代价 {cost:.10g}</translation>
    </message>
    <message>
        <source>Converged after {steps}.</source>
        <translation>经过 {steps}后收敛。</translation>
    </message>
    <message>
        <source>Separable after {steps}: there is no finite optimum. --lambda gives one.</source>
        <translation>经过 {steps}后两类已被分开：最优解不存在。加上 --lambda 就会有。</translation>
    </message>
    <message>
        <source>Diverged: the weights blew up after {steps}. Lower --alpha.</source>
        <translation>发散：经过 {steps}后权重溢出。请减小 --alpha。</translation>
    </message>
    <message>
        <source>Stopped after {steps}, before converging.</source>
        <translation>经过 {steps}后停止，尚未收敛。</translation>
    </message>
    <message>
        <source>Partly separable: after {steps} some weights still grow, but P has settled.</source>
        <translation>部分可分：{steps}后仍有权重在增大，但 P 已稳定。</translation>
    </message>
    <message>
        <source>1 step</source>
        <translation>1 步</translation>
    </message>
    <message>
        <source>{count:,} steps</source>
        <translation>{count:,} 步</translation>
    </message>
    <message>
        <source>cross-validated cost {cost}, accuracy {accuracy} ({folds})</source>
        <translation>交叉验证代价 {cost}，准确率 {accuracy}（{folds}）</translation>
    </message>
    <message>
        <source>cost {cost:.10g}, accuracy {accuracy} (always guessing: {baseline})</source>
        <translation>代价 {cost:.10g}，准确率 {accuracy}（总猜多数类：{baseline}）</translation>
    </message>
    <message>
        <source>hold-out cost {cost:.10g}, accuracy {accuracy} (always guessing: {baseline})</source>
        <translation>验证集代价 {cost:.10g}，准确率 {accuracy}（总猜多数类：{baseline}）</translation>
    </message>
    <message>
        <source>Newton&apos;s method uses every point, so --batch does not apply to it.</source>
        <translation>牛顿法使用全部数据点，因此不能与 --batch 同用。</translation>
    </message>
    <message>
        <source>Of three or more classes the likeliest wins, so --threshold does not apply.</source>
        <translation>有三个或更多类别时，概率最大的类别胜出，所以 --threshold 不适用。</translation>
    </message>
    <message>
        <source>Rows outside the training data, where a prediction is a guess: {count:,}.</source>
        <translation>有 {count:,} 行超出了训练数据的范围，其预测属于外推。</translation>
    </message>
    <message>
        <source>Estimates need training points of both classes.</source>
        <translation>需要两个类别的训练点才能估计。</translation>
    </message>
    <message>
        <source>Estimates need training points of every class.</source>
        <translation>每个类别都有训练点才能给出估计。</translation>
    </message>
    <message>
        <source>One-vs-rest has no likelihood as a whole. Softmax has.</source>
        <translation>一对其余模型没有整体的似然，softmax 才有。</translation>
    </message>
    <message>
        <source>This is for two classes only.</source>
        <translation>这只适用于两个类别。</translation>
    </message>
    <message>
        <source>No standard errors: they hold for cross-entropy, not for squared error.</source>
        <translation>不给出标准误：它只适用于交叉熵，不适用于平方误差。</translation>
    </message>
    <message>
        <source>No standard errors: the penalty λ pulls the weights towards 0, so intervals around them would mislead.</source>
        <translation>不给出标准误：正则项把权重拉向 0，以它们为中心的置信区间会造成误导。</translation>
    </message>
    <message>
        <source>No estimates: the classes are separated, so there is no finite weight for {names}.</source>
        <translation>无法估计：两类数据（准）完全分离，{names} 的权重不是有限值。</translation>
    </message>
    <message>
        <source>No estimates: rounding hides the optimum. The values are too extreme for these terms.</source>
        <translation>无法估计：舍入误差掩盖了最优解。对这些项来说，数值过于极端。</translation>
    </message>
    <message>
        <source>Exactly 0 at the optimum, {count} of {total}: {names}.</source>
        <translation>最优解中 {total} 个权重有 {count} 个恰好为 0：{names}。</translation>
    </message>
    <message>
        <source>With another reference class, those that overlap can be compared.</source>
        <translation>换一个参照类别，就可以比较那些互相重叠的类别。</translation>
    </message>
    <message>
        <source>“{name}” alone tells them apart: leave it out if it restates the label.</source>
        <translation>仅凭“{name}”就能分开两类：如果它只是标签的另一种写法，请去掉它。</translation>
    </message>
    <message>
        <source>not nested; its AIC is {other} and this model&apos;s is {own}. Lower is better</source>
        <translation>互不嵌套；它的 AIC 为 {other}，当前模型为 {own}。越小越好</translation>
    </message>
    <message>
        <source>no test, since it has other rows</source>
        <translation>所用的行不同，无法检验</translation>
    </message>
    <message>
        <source>no test, since it has no maximum-likelihood fit</source>
        <translation>它没有极大似然解，无法检验</translation>
    </message>
    <message>
        <source>the same model; add or remove a term to test it</source>
        <translation>模型相同；增删一项即可检验</translation>
    </message>
    <message>
        <source>Where every term is 0, the odds of {event} are {odds}: a probability of {probability}.</source>
        <translation>各项都为 0 时，“{event}”的优势是 {odds}，即概率为 {probability}。</translation>
    </message>
    <message>
        <source>The weight of {name} is exactly 0, so the model does without it.</source>
        <translation>{name} 的权重恰好为 0，模型没有用到它。</translation>
    </message>
    <message>
        <source>The weight of {name} means little alone, since other terms change whenever it does. The data plot shows their joint effect.</source>
        <translation>“{name}”一变，其他项也跟着变，所以单看它的权重意义不大。各项的共同作用请看数据图。</translation>
    </message>
    <message>
        <source>{ratio} (95%: {low} to {high})</source>
        <translation>{ratio}（95% 区间：{low} 至 {high}）</translation>
    </message>
    <message>
        <source>{change} multiplies by {ratio} the odds ratio for {other}.</source>
        <translation>{change}，{other} 所对应的优势比就乘以 {ratio}。</translation>
    </message>
    <message>
        <source>Where {where}, {change} multiplies the odds of {event} by {ratio}.</source>
        <translation>当 {where} 时，{change}，“{event}”的优势就乘以 {ratio}。</translation>
    </message>
    <message>
        <source>{change} multiplies the odds of {event} by {ratio}, other features being equal.</source>
        <translation>其他特征不变时，{change}，“{event}”的优势就乘以 {ratio}。</translation>
    </message>
    <message>
        <source>{change} multiplies the odds of {event} by {ratio}.</source>
        <translation>{change}，“{event}”的优势就乘以 {ratio}。</translation>
    </message>
    <message>
        <source>class 1</source>
        <translation>类别 1</translation>
    </message>
    <message>
        <source>each 10% more of {name}</source>
        <translation>{name} 每增加 10%</translation>
    </message>
    <message>
        <source>having {rule} rather than not</source>
        <translation>满足 {rule}（相对于不满足）</translation>
    </message>
    <message>
        <source>having {band} rather than {other}</source>
        <translation>{band}（相对于 {other}）</translation>
    </message>
    <message>
        <source>each extra {step} of {name}</source>
        <translation>“{name}”每增加 {step}</translation>
    </message>
    <message>
        <source>having {name} = {level} rather than {reference}</source>
        <translation>“{name}”由 {reference} 换成 {level}</translation>
    </message>
    <message>
        <source>Back to the mean or commonest level</source>
        <translation>恢复为均值或最常见的水平</translation>
    </message>
    <message>
        <source>Remove the probe</source>
        <translation>移除预测点</translation>
    </message>
    <message>
        <source>From each score to its probability</source>
        <translation>从各得分 z 到概率</translation>
    </message>
    <message>
        <source>Click a class to see the sum of its z</source>
        <translation>点击一个类别，查看它的 z 如何求和</translation>
    </message>
    <message>
        <source>Held at</source>
        <translation>固定为</translation>
    </message>
    <message>
        <source>The plot is a slice through the model, at these values</source>
        <translation>图中是模型在这些取值处的切片</translation>
    </message>
    <message>
        <source>P of each class</source>
        <translation>各类别的 P</translation>
    </message>
    <message>
        <source>f of each class</source>
        <translation>各类别的 f</translation>
    </message>
    <message>
        <source>Along the bottom</source>
        <translation>横轴</translation>
    </message>
    <message>
        <source>Up the side</source>
        <translation>纵轴</translation>
    </message>
    <message>
        <source>z, from all features</source>
        <translation>z（全部特征）</translation>
    </message>
    <message>
        <source>P for each {name}</source>
        <translation>P，按 {name} 分组</translation>
    </message>
    <message>
        <source>observed share</source>
        <translation>实际比例</translation>
    </message>
    <message>
        <source>the mean or commonest level of {count} features</source>
        <translation>{count} 个特征的均值或最常见水平</translation>
    </message>
    <message>
        <source>the other {count} at their mean or commonest level</source>
        <translation>其余 {count} 个取均值或最常见水平</translation>
    </message>
    <message>
        <source>At {values}: {outcome}.</source>
        <translation>当 {values} 时：{outcome}。</translation>
    </message>
    <message>
        <source>New value</source>
        <translation>新的值</translation>
    </message>
    <message>
        <source>This task is about the given points, so they cannot be changed.</source>
        <translation>这个任务要用给定的点，不能修改它们。</translation>
    </message>
    <message>
        <source>{score} is the highest</source>
        <translation>{score} 最高</translation>
    </message>
    <message>
        <source>odds = exp(z) = {odds}</source>
        <translation>优势 = exp(z) = {odds}</translation>
    </message>
    <message>
        <source>No interval: the data do not pin down z for such a case.</source>
        <translation>没有区间：数据无法确定这种情形的得分 z。</translation>
    </message>
    <message>
        <source>95% interval: {low} to {high}.</source>
        <translation>95% 置信区间：{low} 至 {high}。</translation>
    </message>
    <message>
        <source>The optimum gives {best}, with a 95% interval of {low} to {high}.</source>
        <translation>最优解给出 {best}，其 95% 置信区间为 {low} 至 {high}。</translation>
    </message>
    <message>
        <source>Outside the data in {names}.</source>
        <translation>{names} 超出了数据的范围。</translation>
    </message>
    <message>
        <source>Outside the data: no point is like this.</source>
        <translation>超出数据范围：没有与之相近的点。</translation>
    </message>
    <message>
        <source>weight</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>× value</source>
        <translation>× 取值</translation>
    </message>
    <message>
        <source>z = sum of</source>
        <translation>求和得 z</translation>
    </message>
    <message>
        <source>The sum, term by term</source>
        <translation>逐项求和</translation>
    </message>
    <message>
        <source>Prediction</source>
        <translation>预测结果</translation>
    </message>
    <message>
        <source>The band and the resampled fits are for two classes.</source>
        <translation>置信带和重抽样拟合只适用于两个类别。</translation>
    </message>
    <message>
        <source>To see the uncertainty, put a feature along the bottom.</source>
        <translation>要查看不确定性，请把横轴换成某个特征。</translation>
    </message>
    <message>
        <source>No band where the data do not pin down z: see Weights.</source>
        <translation>数据无法确定得分 z 之处没有置信带：见“权重”。</translation>
    </message>
    <message>
        <source>Refitting to resampled points: {share}. Untick it to stop.</source>
        <translation>正在对重抽样的点重新拟合：{share}。取消勾选即可停止。</translation>
    </message>
    <message>
        <source>95% band</source>
        <translation>95% 置信带</translation>
    </message>
    <message>
        <source>resampled</source>
        <translation>重抽样拟合</translation>
    </message>
    <message>
        <source>Click to use it</source>
        <translation>单击即可采用</translation>
    </message>
    <message>
        <source>Cost against λ</source>
        <translation>代价随 λ 的变化</translation>
    </message>
    <message>
        <source>cost without the penalty</source>
        <translation>代价（不含正则项）</translation>
    </message>
    <message>
        <source>cross-validated</source>
        <translation>交叉验证</translation>
    </message>
    <message>
        <source>Weights against λ</source>
        <translation>权重随 λ 的变化</translation>
    </message>
    <message>
        <source>standardised weight</source>
        <translation>标准化权重</translation>
    </message>
    <message>
        <source>{count} of {total} weights are 0</source>
        <translation>{total} 个权重中有 {count} 个为 0</translation>
    </message>
    <message>
        <source>Leaving here: {names}</source>
        <translation>在此变为 0：{names}</translation>
    </message>
    <message>
        <source>term</source>
        <translation>项</translation>
    </message>
    <message>
        <source>now</source>
        <translation>当前</translation>
    </message>
    <message>
        <source>std. error</source>
        <translation>标准误</translation>
    </message>
    <message>
        <source>odds ratio</source>
        <translation>优势比</translation>
    </message>
    <message>
        <source>weight, 95%</source>
        <translation>权重 95% 区间</translation>
    </message>
    <message>
        <source>odds ratio, 95%</source>
        <translation>优势比 95% 区间</translation>
    </message>
    <message>
        <source>df</source>
        <translation>自由度</translation>
    </message>
    <message>
        <source>AIC without it</source>
        <translation>去掉后的 AIC</translation>
    </message>
    <message>
        <source>The weight at the step on show. Training moves it towards the optimum.</source>
        <translation>当前这一步的权重。训练会使它逐渐靠近最优解。</translation>
    </message>
    <message>
        <source>The weights that the data cannot rule out. A bar that crosses the line at 0 is grey. Bars are drawn per standard deviation of their term, so that they can be compared.</source>
        <translation>数据无法排除的权重范围。跨过 0 线的区间显示为灰色。各区间按该项的一个标准差绘制，因此可以互相比较。</translation>
    </message>
    <message>
        <source>The weight with the least cost, wherever training has got to.</source>
        <translation>使代价最小的权重，与训练进行到哪一步无关。</translation>
    </message>
    <message>
        <source>How much the optimum would vary from one sample to the next.</source>
        <translation>换一批样本时，最优权重大约会变动多少。</translation>
    </message>
    <message>
        <source>The optimum divided by its standard error.</source>
        <translation>最优权重与其标准误之比。</translation>
    </message>
    <message>
        <source>How often chance alone would give a z so far from 0, if the true weight were 0.</source>
        <translation>假如真实权重为 0，仅凭偶然得到离 0 这么远的 z 的概率。</translation>
    </message>
    <message>
        <source>e to the power of the optimum: what 1 more of the term does to the odds.</source>
        <translation>即 exp(最优权重)：该项每增加 1，优势变为原来的多少倍。</translation>
    </message>
    <message>
        <source>e to the power of each end of the weight&apos;s interval.</source>
        <translation>对权重置信区间的两端分别取指数。</translation>
    </message>
    <message>
        <source>How much the deviance rises without it: twice the log-likelihood that is lost.</source>
        <translation>去掉它后偏差增加多少：即损失的对数似然的两倍。</translation>
    </message>
    <message>
        <source>Degrees of freedom: how many weights go with it.</source>
        <translation>自由度：随它去掉的权重个数。</translation>
    </message>
    <message>
        <source>How often chance alone would give so large a χ², if it had no effect.</source>
        <translation>如果它没有作用，仅凭偶然得到这么大的 χ² 的概率。</translation>
    </message>
    <message>
        <source>That of the model without it. Lower is better.</source>
        <translation>去掉它之后模型的 AIC。越小越好。</translation>
    </message>
    <message>
        <source>against the rest</source>
        <translation>相对于其余类别</translation>
    </message>
    <message>
        <source>b (intercept)</source>
        <translation>b（截距）</translation>
    </message>
    <message>
        <source>{count:,} points   log-likelihood {fitted}   null {null}   AIC {aic}</source>
        <translation>{count:,} 个点   对数似然 {fitted}   零模型 {null}   AIC {aic}</translation>
    </message>
    <message>
        <source>{rows:,} rows: deviance {value} on {degrees} df</source>
        <translation>{rows:,} 行：偏差 {value}，自由度 {degrees}</translation>
    </message>
    <message>
        <source>Against pinned {run}: {test}</source>
        <translation>与保留的 {run} 比较：{test}</translation>
    </message>
    <message>
        <source>The table has {count} rows. Export it as CSV for all.</source>
        <translation>此表共有 {count} 行，导出为 CSV 可查看全部。</translation>
    </message>
    <message>
        <source>Choose a prediction first.</source>
        <translation>请先猜一猜，选出一项。</translation>
    </message>
    <message>
        <source>The name of the marks&apos; file must end in .csv.</source>
        <translation>成绩文件名必须以 .csv 结尾。</translation>
    </message>
    <message>
        <source>marking</source>
        <translation>正在批改</translation>
    </message>
    <message>
        <source>This table is too large for a lesson, which holds {most:,} characters of one.</source>
        <translation>表格太大，无法放入课程：课程中的表格最多 {most:,} 个字符。</translation>
    </message>
    <message>
        <source>This lesson has no questions or tasks to mark.</source>
        <translation>这门课程没有可批改的问题或任务。</translation>
    </message>
    <message>
        <source>This is the copy for students, which has no answers. Use your own file.</source>
        <translation>这是学生版，里面没有答案。请使用你自己的文件。</translation>
    </message>
    <message>
        <source>Another hand-in has the same name.</source>
        <translation>另有一份作业的姓名与此相同。</translation>
    </message>
    <message>
        <source>name</source>
        <translation>姓名</translation>
    </message>
    <message>
        <source>file</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>solved</source>
        <translation>完成题数</translation>
    </message>
    <message>
        <source>out of</source>
        <translation>总题数</translation>
    </message>
    <message>
        <source>at first try</source>
        <translation>一次做对</translation>
    </message>
    <message>
        <source>note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>{number}: tries</source>
        <translation>{number}: 尝试次数</translation>
    </message>
    <message>
        <source>{number}: answer</source>
        <translation>{number}: 答案</translation>
    </message>
    <message>
        <source>{number}: prediction</source>
        <translation>{number}: 预测</translation>
    </message>
    <message>
        <source>Hand-ins marked: {count}.</source>
        <translation>已批改 {count} 份作业。</translation>
    </message>
    <message>
        <source>Files that could not be marked: {count}.</source>
        <translation>有 {count} 个文件无法批改。</translation>
    </message>
    <message>
        <source>“{name}” is not a folder.</source>
        <translation>“{name}”不是文件夹。</translation>
    </message>
    <message>
        <source>“{name}” holds too many files. Choose the folder of one assignment.</source>
        <translation>“{name}”中的文件太多。请选择只存放一次作业的文件夹。</translation>
    </message>
    <message>
        <source>“{name}” holds no .handin files.</source>
        <translation>“{name}”中没有 .handin 文件。</translation>
    </message>
    <message>
        <source>This is a saved scene, not a hand-in.</source>
        <translation>这是保存的场景，不是作业文件。</translation>
    </message>
    <message>
        <source>This is an archive. Unpack it into the folder.</source>
        <translation>这是压缩包，请先解压到此文件夹。</translation>
    </message>
    <message>
        <source>This is for another lesson: “{title}”.</source>
        <translation>这是另一门课程的作业：“{title}”。</translation>
    </message>
    <message>
        <source>Done under the title “{title}”.</source>
        <translation>作答时的标题是“{title}”。</translation>
    </message>
    <message>
        <source>This student&apos;s copy has other words in scene {scenes}.</source>
        <translation>该学生副本的第 {scenes} 题措辞不同。</translation>
    </message>
    <message>
        <source>This student&apos;s copy lacks scene {scenes}.</source>
        <translation>该学生的副本缺少第 {scenes} 题。</translation>
    </message>
    <message>
        <source>Done on another copy of the lesson.</source>
        <translation>学生所用的课程文件与这一份不完全相同。</translation>
    </message>
    <message>
        <source>Right outputs</source>
        <translation>输出正确</translation>
    </message>
    <message>
        <source>Never checked</source>
        <translation>从未检查</translation>
    </message>
    <message>
        <source>Scene {number}: {reason}</source>
        <translation>场景 {number}：{reason}</translation>
    </message>
    <message>
        <source>A lesson needs at least one scene.</source>
        <translation>课程至少要有一个场景。</translation>
    </message>
    <message>
        <source>Give the lesson a title.</source>
        <translation>请填写课程标题。</translation>
    </message>
    <message>
        <source>A lesson may have {most} scenes.</source>
        <translation>一门课程最多 {most} 个场景。</translation>
    </message>
    <message>
        <source>it needs a title.</source>
        <translation>请填写标题。</translation>
    </message>
    <message>
        <source>“give or take” must be a number, such as 0.05.</source>
        <translation>允许的误差必须是数字，如 0.05。</translation>
    </message>
    <message>
        <source>a reply has no choice beside it.</source>
        <translation>有一条反馈旁边没有填写选项。</translation>
    </message>
    <message>
        <source>the goal and its steps must be numbers, from 0 to 1e9.</source>
        <translation>目标值和步数必须是 0 到 1e9 之间的数。</translation>
    </message>
    <message>
        <source>this goal cannot pass 100%. Type 90% or 0.9, not 90.</source>
        <translation>此目标不能超过 100%。请写 90% 或 0.9，不要写 90。</translation>
    </message>
    <message>
        <source>this goal needs a hold-out set.</source>
        <translation>此目标需要验证集。</translation>
    </message>
    <message>
        <source>its goal is met before the student does anything.</source>
        <translation>学生还没动手，目标就已经达到了。</translation>
    </message>
    <message>
        <source>type the question.</source>
        <translation>请填写题目。</translation>
    </message>
    <message>
        <source>the right answer must be a number, from −1e9 to 1e9.</source>
        <translation>正确答案必须是 −1e9 到 1e9 之间的数。</translation>
    </message>
    <message>
        <source>type at least two choices, and mark the right one.</source>
        <translation>请至少填写两个选项，并选中正确的一项。</translation>
    </message>
    <message>
        <source>Add this scene to a lesson…</source>
        <translation>把当前场景加入课程…</translation>
    </message>
    <message>
        <source>Lesson editor…</source>
        <translation>课程编辑器…</translation>
    </message>
    <message>
        <source>Go on from a hand-in…</source>
        <translation>打开作业继续做…</translation>
    </message>
    <message>
        <source>Mark hand-ins…</source>
        <translation>批改作业…</translation>
    </message>
    <message>
        <source>Hand-ins</source>
        <translation>作业文件</translation>
    </message>
    <message>
        <source>My lesson</source>
        <translation>我的课程</translation>
    </message>
    <message>
        <source>Scene {number}</source>
        <translation>场景 {number}</translation>
    </message>
    <message>
        <source>It starts from the model of step {step:,}. Change… can start it untrained.</source>
        <translation>此场景从第 {step:,} 步的模型开始。想从训练前开始，请点“更换…”。</translation>
    </message>
    <message>
        <source>Pinned runs are left out. Start the race again in the lesson.</source>
        <translation>场景不含保留的结果，上课时请重新开始同步对比。</translation>
    </message>
    <message>
        <source>Lesson Editor</source>
        <translation>课程编辑器</translation>
    </message>
    <message>
        <source>The lesson&apos;s title</source>
        <translation>课程标题</translation>
    </message>
    <message>
        <source>Assignment</source>
        <translation>作为作业</translation>
    </message>
    <message>
        <source>It has no Show me, and the student hands in a file for you to mark</source>
        <translation>没有“演示”按钮，学生做完后提交一个文件供你批改</translation>
    </message>
    <message>
        <source>Set up a scene in the window, then choose Lessons ▸ Add this scene to a lesson.</source>
        <translation>先在窗口中布置好场景，再选择“课程 ▸ 把当前场景加入课程”。</translation>
    </message>
    <message>
        <source>Scenes</source>
        <translation>场景</translation>
    </message>
    <message>
        <source>Move up</source>
        <translation>上移</translation>
    </message>
    <message>
        <source>Move down</source>
        <translation>下移</translation>
    </message>
    <message>
        <source>Delete this scene</source>
        <translation>删除此场景</translation>
    </message>
    <message>
        <source>Open it in the window, to change it</source>
        <translation>在窗口中打开并修改</translation>
    </message>
    <message>
        <source>Replace it with the scene in the window</source>
        <translation>替换为窗口中的场景</translation>
    </message>
    <message>
        <source>Replace it with that scene before training</source>
        <translation>替换为窗口中的场景（训练之前）</translation>
    </message>
    <message>
        <source>Change…</source>
        <translation>更换…</translation>
    </message>
    <message>
        <source>New…</source>
        <translation>新建…</translation>
    </message>
    <message>
        <source>An empty lesson</source>
        <translation>空白课程</translation>
    </message>
    <message>
        <source>A copy of lesson {number}: {title}</source>
        <translation>复制第 {number} 课：{title}</translation>
    </message>
    <message>
        <source>Try it</source>
        <translation>预览</translation>
    </message>
    <message>
        <source>See it as a student will</source>
        <translation>查看学生看到的效果</translation>
    </message>
    <message>
        <source>Save a copy for students…</source>
        <translation>另存学生版…</translation>
    </message>
    <message>
        <source>Without answers or replies. Students get no verdict, and your own file marks</source>
        <translation>不含答案和回复。学生看不到对错，批改时用你自己的文件</translation>
    </message>
    <message>
        <source>Close this, and set up the next scene</source>
        <translation>关闭编辑器，去布置下一个场景</translation>
    </message>
    <message>
        <source>Not saved yet. It stays here while you set up more scenes.</source>
        <translation>尚未保存。布置其他场景时，草稿会一直留在这里。</translation>
    </message>
    <message>
        <source>{name} (students)</source>
        <translation>{name}（学生版）</translation>
    </message>
    <message>
        <source>Save a Copy for Students</source>
        <translation>另存学生版</translation>
    </message>
    <message>
        <source>That is your own file, with the answers. Choose another name.</source>
        <translation>这是你自己的文件，里面有答案。请换一个文件名。</translation>
    </message>
    <message>
        <source>Saved {copy}. Send it to the class, and mark with {own}.</source>
        <translation>已保存 {copy}。把它发给学生，批改时请用 {own}。</translation>
    </message>
    <message>
        <source>Hand In</source>
        <translation>交作业</translation>
    </message>
    <message>
        <source>You have solved {done} of {count} tasks.</source>
        <translation>共 {count} 题，你已完成 {done} 题。</translation>
    </message>
    <message>
        <source>You have answered {done} of {count} tasks.</source>
        <translation>你已作答 {count} 道题中的 {done} 道。</translation>
    </message>
    <message>
        <source>Send the file to your teacher. You can open it later to go on, and save it again.</source>
        <translation>请把文件发给老师。以后还可以打开它继续做，再重新保存。</translation>
    </message>
    <message>
        <source>Your name</source>
        <translation>你的姓名</translation>
    </message>
    <message>
        <source>Save hand-in</source>
        <translation>保存作业</translation>
    </message>
    <message>
        <source>Checking your work…</source>
        <translation>正在检查你的作业…</translation>
    </message>
    <message>
        <source>Your answers to “{name}” are not saved yet.</source>
        <translation>“{name}”的作答尚未保存。</translation>
    </message>
    <message>
        <source>Go back</source>
        <translation>回到作业</translation>
    </message>
    <message>
        <source>Mark Hand-ins</source>
        <translation>批改作业</translation>
    </message>
    <message>
        <source>Lesson file…</source>
        <translation>课程文件…</translation>
    </message>
    <message>
        <source>Folder of hand-ins…</source>
        <translation>作业文件夹…</translation>
    </message>
    <message>
        <source>See this work</source>
        <translation>查看这份作业</translation>
    </message>
    <message>
        <source>The file stays as it is</source>
        <translation>文件不会被改动</translation>
    </message>
    <message>
        <source>Save as CSV…</source>
        <translation>保存为 CSV…</translation>
    </message>
    <message>
        <source>With every answer and try</source>
        <translation>包含每题的答案和尝试次数</translation>
    </message>
    <message>
        <source>Folder of Hand-ins</source>
        <translation>作业文件夹</translation>
    </message>
    <message>
        <source>Choose your lesson file, and the folder that holds the students&apos; files.</source>
        <translation>请选择你的课程文件，以及存放学生作业的文件夹。</translation>
    </message>
    <message>
        <source>Marking…</source>
        <translation>正在批改…</translation>
    </message>
    <message>
        <source>Your last changes to the lesson do not count until you save them.</source>
        <translation>对课程的最新修改要保存后才会用于批改。</translation>
    </message>
    <message>
        <source>The work of {name}. Nothing that you do here changes it.</source>
        <translation>{name} 的作业。你在这里的操作不会改动它。</translation>
    </message>
    <message>
        <source>Back to the marks</source>
        <translation>返回成绩</translation>
    </message>
    <message>
        <source>tasks</source>
        <translation>各题</translation>
    </message>
    <message>
        <source>Marks</source>
        <translation>成绩</translation>
    </message>
    <message>
        <source>Lesson text</source>
        <translation>课程文字</translation>
    </message>
    <message>
        <source>M: one panel · T: lesson text · O: spotlight · F9: settings · Esc: leave</source>
        <translation>M：放大面板 · T：课程文字 · O：聚光灯 · F9：设置 · Esc：退出</translation>
    </message>
    <message>
        <source>Press T to bring the text back.</source>
        <translation>按 T 重新显示文字。</translation>
    </message>
    <message>
        <source>Question</source>
        <translation>题目</translation>
    </message>
    <message>
        <source>What do you ask?</source>
        <translation>要问什么？</translation>
    </message>
    <message>
        <source>Shown once it is solved (optional)</source>
        <translation>完成后显示的讲解（可不填）</translation>
    </message>
    <message>
        <source>A hint (optional)</source>
        <translation>提示（可不填）</translation>
    </message>
    <message>
        <source>such as 0.25 or 1/3</source>
        <translation>如 0.25 或 1/3</translation>
    </message>
    <message>
        <source>give or take</source>
        <translation>允许误差</translation>
    </message>
    <message>
        <source>Right answer</source>
        <translation>正确答案</translation>
    </message>
    <message>
        <source>Function</source>
        <translation>函数</translation>
    </message>
    <message>
        <source>Code to start from</source>
        <translation>初始代码</translation>
    </message>
    <message>
        <source>Code to start from, such as a function to mend (optional)</source>
        <translation>初始代码，例如一个要改错的函数（可选）</translation>
    </message>
    <message>
        <source>Mark the right choice.</source>
        <translation>请选中正确的一项。</translation>
    </message>
    <message>
        <source>No question</source>
        <translation>不提问</translation>
    </message>
    <message>
        <source>A number to type</source>
        <translation>填空题（数值）</translation>
    </message>
    <message>
        <source>A choice</source>
        <translation>选择题</translation>
    </message>
    <message>
        <source>The file&apos;s own goal</source>
        <translation>文件中设定的目标</translation>
    </message>
    <message>
        <source>A goal to reach</source>
        <translation>操作题（达到目标）</translation>
    </message>
    <message>
        <source>Code to write</source>
        <translation>编写代码</translation>
    </message>
    <message>
        <source>Choice {letter}</source>
        <translation>选项 {letter}</translation>
    </message>
    <message>
        <source>{choice} is right</source>
        <translation>{choice} 正确</translation>
    </message>
    <message>
        <source>Reply to it (optional)</source>
        <translation>选此项时的反馈（可不填）</translation>
    </message>
    <message>
        <source>The code to start from may have {most:,} characters, not {count:,}.</source>
        <translation>初始代码最多 {most:,} 个字符，现在有 {count:,} 个。</translation>
    </message>
    <message>
        <source>Point tools</source>
        <translation>画点工具</translation>
    </message>
    <message>
        <source>Advice</source>
        <translation>训练提示</translation>
    </message>
    <message>
        <source>L1 or L2</source>
        <translation>L1 或 L2</translation>
    </message>
    <message>
        <source>Softmax or not</source>
        <translation>多分类方法</translation>
    </message>
    <message>
        <source>Mini-batch</source>
        <translation>小批量</translation>
    </message>
    <message>
        <source>Cross-validation</source>
        <translation>交叉验证</translation>
    </message>
    <message>
        <source>The scene&apos;s title</source>
        <translation>场景标题</translation>
    </message>
    <message>
        <source>A note to show beside the scene (optional)</source>
        <translation>显示在场景旁的说明（可不填）</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>说明</translation>
    </message>
    <message>
        <source>Probe and its sum</source>
        <translation>预测点及其算式</translation>
    </message>
    <message>
        <source>The probe and the point tools show students z and P, which may be your answer.</source>
        <translation>预测点和画点工具都会让学生看到得分 z 和概率，这可能正是你的答案。</translation>
    </message>
    <message>
        <source>Words that you change replace both languages, so everyone gets the same question.</source>
        <translation>你改动的文字会同时替换两种语言的版本，使全班看到同一道题。</translation>
    </message>
    <message>
        <source>On show in this scene</source>
        <translation>此场景中显示的控件</translation>
    </message>
    <message>
        <source>A note may have {most:,} characters, not {count:,}. Use two scenes.</source>
        <translation>说明最多 {most:,} 个字符，现在是 {count:,} 个。请分成两个场景。</translation>
    </message>
    <message>
        <source>Accuracy at least</source>
        <translation>准确率不低于</translation>
    </message>
    <message>
        <source>Cost at most</source>
        <translation>代价不高于</translation>
    </message>
    <message>
        <source>Mistakes at most</source>
        <translation>错分点数不多于</translation>
    </message>
    <message>
        <source>Recall at least</source>
        <translation>召回率（灵敏度）不低于</translation>
    </message>
    <message>
        <source>Precision at least</source>
        <translation>精确率不低于</translation>
    </message>
    <message>
        <source>Hold-out accuracy at least</source>
        <translation>验证集准确率不低于</translation>
    </message>
    <message>
        <source>Hold-out cost at most</source>
        <translation>验证集代价不高于</translation>
    </message>
    <message>
        <source>Goal</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>0.3 or 90%</source>
        <translation>0.3 或 90%</translation>
    </message>
    <message>
        <source>any</source>
        <translation>不限</translation>
    </message>
    <message>
        <source>Most steps</source>
        <translation>最大步数</translation>
    </message>
    <message>
        <source>By training only</source>
        <translation>只能靠训练</translation>
    </message>
    <message>
        <source>Weights set by hand do not count</source>
        <translation>手动设置的权重不算完成</translation>
    </message>
    <message>
        <source>Axes</source>
        <translation>坐标轴</translation>
    </message>
    <message>
        <source>Classes</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Spellings that count as one: {spellings}.</source>
        <translation>视为相同的写法：{spellings}。</translation>
    </message>
    <message>
        <source>To undo that, choose “Keep apart” in the import preview.</source>
        <translation>如不想合并，请在导入预览中选择“区分写法”。</translation>
    </message>
    <message>
        <source>The values of “{name}” differ only in letter case or spelling: {spellings}.</source>
        <translation>“{name}”的各个值只有大小写或写法不同：{spellings}。</translation>
    </message>
    <message>
        <source>If they mean different things, choose “Keep apart” beside the column.</source>
        <translation>如果它们含义不同，请在该列旁选择“区分写法”。</translation>
    </message>
    <message>
        <source>If they mean different things, give {options}.</source>
        <translation>如果它们含义不同，请给出 {options}。</translation>
    </message>
    <message>
        <source>The name of the results’ file must end in .csv.</source>
        <translation>结果文件的名称必须以 .csv 结尾。</translation>
    </message>
    <message>
        <source>--json is for one file. A folder gives a CSV table.</source>
        <translation>--json 只用于单个文件；文件夹的结果是 CSV 表格。</translation>
    </message>
    <message>
        <source>It printed:</source>
        <translation>它打印了：</translation>
    </message>
    <message>
        <source>“{name}” has no .py or .ipynb files.</source>
        <translation>“{name}”里没有 .py 或 .ipynb 文件。</translation>
    </message>
    <message>
        <source>checking</source>
        <translation>正在检查</translation>
    </message>
    <message>
        <source>All is right in {right} of {count} files.</source>
        <translation>{count} 个文件中有 {right} 个全部正确。</translation>
    </message>
    <message>
        <source>Given:</source>
        <translation>输入：</translation>
    </message>
    <message>
        <source>Yours:</source>
        <translation>你的：</translation>
    </message>
    <message>
        <source>Ours:</source>
        <translation>正确：</translation>
    </message>
    <message>
        <source>By hand:</source>
        <translation>手算：</translation>
    </message>
    <message>
        <source>It returns nothing, or only zeros.</source>
        <translation>它没有返回值，或者只返回 0。</translation>
    </message>
    <message>
        <source>afterwards, the caller’s w = {w}</source>
        <translation>调用之后，调用者的 w = {w}</translation>
    </message>
    <message>
        <source>Line {line}:</source>
        <translation>第 {line} 行：</translation>
    </message>
    <message>
        <source>Cell {cell}, line {line}:</source>
        <translation>第 {cell} 个单元格，第 {line} 行：</translation>
    </message>
    <message>
        <source>There is no function here to check. Write sigmoid(z), compute_cost(X, y, w, b), compute_gradient(X, y, w, b) or gradient_descent(X, y, w_in, b_in, alpha, num_iters).</source>
        <translation>没有可以检查的函数。请编写 sigmoid(z)、compute_cost(X, y, w, b)、compute_gradient(X, y, w, b) 或 gradient_descent(X, y, w_in, b_in, alpha, num_iters)。</translation>
    </message>
    <message>
        <source>{name} was not checked: its parameters are in no form that we know.</source>
        <translation>没有检查 {name}：它的参数不属于已知的写法。</translation>
    </message>
    <message>
        <source>standardised {name}</source>
        <translation>{name}（标准化）</translation>
    </message>
    <message>
        <source>Your run parts from ours at step {step:,}: your {name} is {theirs}, not {ours}.</source>
        <translation>你的结果从第 {step:,} 步起出现分歧：你的 {name} 是 {theirs}，应当是 {ours}。</translation>
    </message>
    <message>
        <source>Your run lies exactly on ours, up to step {step:,}.</source>
        <translation>直到第 {step:,} 步，你的结果都与本程序完全重合。</translation>
    </message>
    <message>
        <source>Your run stopped.</source>
        <translation>你的代码中途停下了。</translation>
    </message>
    <message>
        <source>There is nothing to watch until compute_gradient is written.</source>
        <translation>写好 compute_gradient 之后，才能看它运行。</translation>
    </message>
    <message>
        <source>Your run stopped: what {name} returns has the wrong shape.</source>
        <translation>你的代码中途停下了：{name} 返回值的形状不对。</translation>
    </message>
    <message>
        <source>{name} is written for another number of features than these points have.</source>
        <translation>{name} 所要求的特征个数与这些点的不同。</translation>
    </message>
    <message>
        <source>{name} has no penalty. Set λ to 0, or give it a parameter lambda_.</source>
        <translation>{name} 没有惩罚项。请把 λ 设为 0，或者给它加上参数 lambda_。</translation>
    </message>
    <message>
        <source>Its weights blow up after step {step:,}.</source>
        <translation>第 {step:,} 步之后权重发散了。</translation>
    </message>
    <message>
        <source>{count:,} points take {time} ms, in a loop.</source>
        <translation>{count:,} 个点用时 {time} 毫秒（用了循环）。</translation>
    </message>
    <message>
        <source>{count:,} points take {time} ms, with no loop.</source>
        <translation>{count:,} 个点用时 {time} 毫秒（没有循环）。</translation>
    </message>
    <message>
        <source>steps = {count}</source>
        <translation>步数 = {count}</translation>
    </message>
    <message>
        <source>could not be checked</source>
        <translation>无法检查</translation>
    </message>
    <message>
        <source>is right</source>
        <translation>正确</translation>
    </message>
    <message>
        <source>is wrong</source>
        <translation>有误</translation>
    </message>
    <message>
        <source>gave an error</source>
        <translation>运行出错</translation>
    </message>
    <message>
        <source>is not written yet</source>
        <translation>还没有写</translation>
    </message>
    <message>
        <source>gradient</source>
        <translation>梯度</translation>
    </message>
    <message>
        <source>This uses σ(−z), which falls as z rises. Look at the sign of z in the exponent.</source>
        <translation>这里算的是 σ(−z)，z 越大它反而越小。看看指数里 z 的符号。</translation>
    </message>
    <message>
        <source>This is 1/1, plus e^(−z). The whole denominator needs brackets.</source>
        <translation>这算的是 1/1 再加上 e^(−z)。整个分母要用括号括起来。</translation>
    </message>
    <message>
        <source>This is −J. The logarithm of a probability is negative, and a loss is not.</source>
        <translation>这是 −J。概率的对数是负数，而损失不会是负数。</translation>
    </message>
    <message>
        <source>This is y − f, which points downhill. The gradient points uphill: f − y.</source>
        <translation>这是 y − f，指向下坡；梯度指向上坡，应当是 f − y。</translation>
    </message>
    <message>
        <source>Class 0’s losses have the wrong sign. The minus covers both terms.</source>
        <translation>类别 0 的损失符号反了。负号要同时作用于两项。</translation>
    </message>
    <message>
        <source>Class 1’s losses have the wrong sign. The minus covers both terms.</source>
        <translation>类别 1 的损失符号反了。负号要同时作用于两项。</translation>
    </message>
    <message>
        <source>This is the logarithm to base {detail}. The loss uses ln, which is np.log.</source>
        <translation>这是以 {detail} 为底的对数。损失用的是自然对数 ln，即 np.log。</translation>
    </message>
    <message>
        <source>This leaves b out of the score. z is w·x + b.</source>
        <translation>得分 z 里漏了 b。z 是 w·x + b。</translation>
    </message>
    <message>
        <source>This uses the score z where f belongs. Pass z through the sigmoid first.</source>
        <translation>该用 f 的地方用了得分 z。要先把 z 代入 sigmoid。</translation>
    </message>
    <message>
        <source>This is the squared error of linear regression. Here a point’s loss is −ln of the probability given to its true class.</source>
        <translation>这是线性回归的平方误差。这里一个点的损失，是模型给真实类别的概率取 −ln。</translation>
    </message>
    <message>
        <source>Only class 1 counts here. Class 0 needs its own term, with 1 − y.</source>
        <translation>只算了类别 1。类别 0 还需要带 1 − y 的那一项。</translation>
    </message>
    <message>
        <source>This is ∂J/∂b again. For a weight, multiply each f − y by that point’s x.</source>
        <translation>这算的还是 ∂J/∂b。对权重求导，要把每个 f − y 乘以该点的 x。</translation>
    </message>
    <message>
        <source>A column met a row, so NumPy paired every point with every other, m × m. Print the shapes of f and y: they must be the same.</source>
        <translation>列向量遇上了行向量，NumPy 把所有的点两两配对，成了 m × m。打印 f 和 y 的形状看看，两者必须相同。</translation>
    </message>
    <message>
        <source>Your {part} is the sum over the points. It should be their mean: divide by m.</source>
        <translation>你的 {part} 是各点之和，而它应当是平均值：要除以 m。</translation>
    </message>
    <message>
        <source>Your {part} has a number for each point. It should be their mean.</source>
        <translation>你的 {part} 是每个点各一个数，而它应当是这些数的平均值。</translation>
    </message>
    <message>
        <source>This is divided by m twice. A mean has already been divided.</source>
        <translation>除了两次 m。平均值已经除过一次了。</translation>
    </message>
    <message>
        <source>This is divided by the number of columns. m is the number of points.</source>
        <translation>这里除以的是列数，而 m 是点的个数。</translation>
    </message>
    <message>
        <source>Your {part} is always {detail} times ours. The only factor is 1/m.</source>
        <translation>你的 {part} 总是正确值的 {detail} 倍。系数只有 1/m。</translation>
    </message>
    <message>
        <source>This is always {detail} times the sigmoid, which runs from 0 to 1.</source>
        <translation>结果总是 sigmoid 的 {detail} 倍，而 sigmoid 的取值在 0 到 1 之间。</translation>
    </message>
    <message>
        <source>Only the last point counts in your {part}. Add each point to the total with +=, inside the loop.</source>
        <translation>你的 {part} 只算了最后一个点。要在循环里面用 += 把每个点累加起来。</translation>
    </message>
    <message>
        <source>Only the first point counts. Is the return indented into the loop?</source>
        <translation>只算了第一个点。return 是不是缩进到循环里面了？</translation>
    </message>
    <message>
        <source>The first point is left out. Python counts from 0.</source>
        <translation>漏了第一个点。Python 的下标从 0 开始。</translation>
    </message>
    <message>
        <source>The last point is left out. range(m) already stops at m − 1.</source>
        <translation>漏了最后一个点。range(m) 本来就只到 m − 1。</translation>
    </message>
    <message>
        <source>The total is divided by m on every pass of the loop. Divide once, after it.</source>
        <translation>每轮循环都把累加值除以了 m。应当在循环之后只除一次。</translation>
    </message>
    <message>
        <source>This penalises b too. λ acts on the weights alone, never on b or θ₀.</source>
        <translation>b 也被惩罚了。λ 只作用于权重，不作用于 b（即 θ₀）。</translation>
    </message>
    <message>
        <source>The penalty has the wrong factor. It adds λ/2m · Σw² to J, and so λ/m · w to ∂J/∂w.</source>
        <translation>惩罚项的系数不对。J 要加上 λ/2m · Σw²，因此 ∂J/∂w 要加上 λ/m · w。</translation>
    </message>
    <message>
        <source>λ changes nothing in your {part}: the penalty is missing.</source>
        <translation>λ 对你的 {part} 没有影响：漏了惩罚项。</translation>
    </message>
    <message>
        <source>This climbs: the cost rises. The gradient points uphill, so subtract it.</source>
        <translation>这是在往上爬，代价越来越大。梯度指向上坡，所以要减去它。</translation>
    </message>
    <message>
        <source>One parameter moves before the other’s gradient is taken. Find the whole gradient first, then update them all.</source>
        <translation>一个参数先更新了，才去算另一个的梯度。要先算出整个梯度，再一起更新。</translation>
    </message>
    <message>
        <source>Each step is the whole gradient. Multiply it by the learning rate α.</source>
        <translation>每一步都走了整个梯度。要乘以学习率 α。</translation>
    </message>
    <message>
        <source>Only one step counts. Is the return inside the loop, or the update outside?</source>
        <translation>只走了一步。是不是 return 写在了循环里面，或者更新写在了循环外面？</translation>
    </message>
    <message>
        <source>This makes one step too few. range(n) already has n passes.</source>
        <translation>少走了一步。range(n) 正好循环 n 次。</translation>
    </message>
    <message>
        <source>This makes one step too many. range(n) already has n passes.</source>
        <translation>多走了一步。range(n) 正好循环 n 次。</translation>
    </message>
    <message>
        <source>Every step uses the gradient at the start. Find it anew inside the loop.</source>
        <translation>每一步用的都是起点处的梯度。要在循环里面重新计算。</translation>
    </message>
    <message>
        <source>b never moves. It needs its own update, as w has.</source>
        <translation>b 一直没有变。它和 w 一样需要更新。</translation>
    </message>
    <message>
        <source>w never moves. It needs its own update, as b has.</source>
        <translation>w 一直没有变。它和 b 一样需要更新。</translation>
    </message>
    <message>
        <source>w and b come back as they went in. Keep each update, and return the last.</source>
        <translation>w 和 b 原样返回了。要保存每次更新，并返回最后的值。</translation>
    </message>
    <message>
        <source>The result is right, but the caller’s array is overwritten, so a second call would differ. Work on a copy.</source>
        <translation>结果是对的，但调用者的数组被改写了，再调用一次结果就会不同。请在副本上计算。</translation>
    </message>
    <message>
        <source>{part} is missing from what it returns.</source>
        <translation>返回值里缺少 {part}。</translation>
    </message>
    <message>
        <source>b comes back with the shape {detail}, but is one number. Are the gradient’s two parts taken in the order in which they are returned?</source>
        <translation>返回的 b 形状是 {detail}，而它应当是一个数。接收梯度两个部分的顺序，与返回的顺序一致吗？</translation>
    </message>
    <message>
        <source>{part} has the wrong shape, {detail}, for 5 points with 2 features.</source>
        <translation>对 5 个点、2 个特征，{part} 的形状 {detail} 不对。</translation>
    </message>
    <message>
        <source>Your {part} is nan. Print f: a logarithm needs it to be between 0 and 1.</source>
        <translation>你的 {part} 是 nan。打印 f 看看：它必须在 0 和 1 之间才能取对数。</translation>
    </message>
    <message>
        <source>Your {part} differs from ours, and not by a slip that we know.</source>
        <translation>你的 {part} 与正确值不同，但不属于已知的常见错误。</translation>
    </message>
    <message>
        <source>Python cannot read this: {detail}.</source>
        <translation>Python 读不懂这一行：{detail}。</translation>
    </message>
    <message>
        <source>“{detail}” is not defined. Is it misspelt, or is an import missing?</source>
        <translation>“{detail}”没有定义。是拼错了，还是少了 import？</translation>
    </message>
    <message>
        <source>“{detail}” is not defined in this function. Work it out from the parameters: a value left by other code fits only that code’s data.</source>
        <translation>“{detail}”在这个函数里没有定义。请用参数把它算出来：别处的代码留下的值只适用于那里的数据。</translation>
    </message>
    <message>
        <source>This needs “{detail}”, which could not be imported here. NumPy can be.</source>
        <translation>这里需要“{detail}”，但无法导入。NumPy 是可以用的。</translation>
    </message>
    <message>
        <source>This needs a pandas table, for “{detail}”. Here X and y are NumPy arrays.</source>
        <translation>“{detail}”需要 pandas 表格，而这里的 X 和 y 是 NumPy 数组。</translation>
    </message>
    <message>
        <source>In Python, ^ is not a power. Write ** for one, and np.exp for a power of e.</source>
        <translation>在 Python 里，^ 不是乘方。乘方写作 **，e 的幂用 np.exp。</translation>
    </message>
    <message>
        <source>It did not finish, and was stopped. Is there a loop that never ends?</source>
        <translation>迟迟没有结束，已经中止。是不是有死循环？</translation>
    </message>
    <message>
        <source>The code, or a library that it needs, took too long to load.</source>
        <translation>代码或它需要的库加载得太久。</translation>
    </message>
    <message>
        <source>It waits for input(), and nobody can type here. Use the parameters.</source>
        <translation>它在等待 input()，而这里无法输入。请使用参数。</translation>
    </message>
    <message>
        <source>It ends the program. Use return.</source>
        <translation>它退出了整个程序。请用 return。</translation>
    </message>
    <message>
        <source>Python crashed or ran out of memory while running it.</source>
        <translation>运行时 Python 崩溃了，或者内存耗尽。</translation>
    </message>
    <message>
        <source>It takes one number at a time. With np.exp it could take a whole array.</source>
        <translation>它一次只能处理一个数。用 np.exp 就能处理整个数组。</translation>
    </message>
    <message>
        <source>It needs y or w in another shape, such as a column, or it goes wrong.</source>
        <translation>它要求 y 或 w 是别的形状（例如列向量），否则就会出错。</translation>
    </message>
    <message>
        <source>It works with two features only.</source>
        <translation>它只适用于两个特征。</translation>
    </message>
    <message>
        <source>It works with one feature only.</source>
        <translation>它只适用于一个特征。</translation>
    </message>
    <message>
        <source>It works with {count} features only.</source>
        <translation>它只适用于 {count} 个特征。</translation>
    </message>
    <message>
        <source>Far out, as at z = ±1000, it gives no finite number.</source>
        <translation>在很远处（如 z = ±1000）它算不出有限的数。</translation>
    </message>
    <message>
        <source>The last cost in its history is not the cost of the last step.</source>
        <translation>历史记录里最后一个代价，并不是最后一步的代价。</translation>
    </message>
    <message>
        <source>A formula in TeX, such as {example}</source>
        <translation>TeX 公式，例如 {example}</translation>
    </message>
    <message>
        <source>Another formula (optional)</source>
        <translation>另一个公式（可选）</translation>
    </message>
    <message>
        <source>What students see beside your words. Try it shows it at full size</source>
        <translation>学生在你的文字旁看到的画面。点“预览”可按原大小查看</translation>
    </message>
    <message>
        <source>Add points of both classes, and your code can train on them.</source>
        <translation>添加两个类别的点，你的代码就能在上面训练了。</translation>
    </message>
    <message>
        <source>Your code can only be compared on two classes.</source>
        <translation>你的代码只能在两个类别的数据上比较。</translation>
    </message>
    <message>
        <source>Your code can only be compared with plain descent on cross-entropy, in full batches.</source>
        <translation>你的代码只能与交叉熵上的普通全批量梯度下降比较。</translation>
    </message>
    <message>
        <source>Your code can only be compared under the L2 penalty, not L1.</source>
        <translation>你的代码只能在 L2 正则化下比较，不能用 L1。</translation>
    </message>
    <message>
        <source>Your code</source>
        <translation>你的代码</translation>
    </message>
    <message>
        <source>X is m × n, y has m labels, w has n weights.</source>
        <translation>X 是 m × n 的矩阵，y 有 m 个标签，w 有 n 个权重。</translation>
    </message>
    <message>
        <source>Return σ(z), for a number or an array.</source>
        <translation>返回 σ(z)；z 可以是一个数，也可以是数组。</translation>
    </message>
    <message>
        <source>Return J, the mean of the points’ losses.</source>
        <translation>返回 J，即各点损失的平均值。</translation>
    </message>
    <message>
        <source>Return dj_db, one number, and dj_dw, n numbers.</source>
        <translation>返回 dj_db（一个数）和 dj_dw（n 个数）。</translation>
    </message>
    <message>
        <source>Return w, b and J_history, the cost after each step.</source>
        <translation>返回 w、b 和 J_history（每一步之后的代价）。</translation>
    </message>
    <message>
        <source>As {name}, with no loop over the points.</source>
        <translation>与 {name} 相同，但不对各点循环。</translation>
    </message>
    <message>
        <source>Tab indents, and Esc leaves the editor.</source>
        <translation>Tab 键缩进，Esc 键离开编辑器。</translation>
    </message>
    <message>
        <source>That is too much code to paste. Save it, and check the file.</source>
        <translation>代码太长，无法粘贴。请把它存成文件再检查。</translation>
    </message>
    <message>
        <source>Train your code and ours on these points, from step 0</source>
        <translation>让你的代码和本程序从第 0 步起，在这些点上一起训练</translation>
    </message>
    <message>
        <source>Watch it run</source>
        <translation>看它运行</translation>
    </message>
    <message>
        <source>Run a .py file or a notebook, now and whenever it is saved</source>
        <translation>运行一个 .py 文件或笔记本，此后每次保存都会再运行</translation>
    </message>
    <message>
        <source>Check a file…</source>
        <translation>检查文件…</translation>
    </message>
    <message>
        <source>Back to typed code</source>
        <translation>回到输入的代码</translation>
    </message>
    <message>
        <source>Checking your code…</source>
        <translation>正在检查你的代码…</translation>
    </message>
    <message>
        <source>Write a function in place of “pass”.</source>
        <translation>把“pass”换成你写的代码。</translation>
    </message>
    <message>
        <source>Check runs the code, with your own rights on this computer.</source>
        <translation>点击“检查”会运行代码，权限与你本人相同。</translation>
    </message>
    <message>
        <source>Running step {step:,} of {steps:,}…</source>
        <translation>正在运行第 {step:,} 步，共 {steps:,} 步…</translation>
    </message>
    <message>
        <source>Running…</source>
        <translation>正在运行…</translation>
    </message>
    <message>
        <source>{name} is checked whenever it is saved.</source>
        <translation>{name} 每次保存都会重新检查。</translation>
    </message>
    <message>
        <source>Changed since the last check.</source>
        <translation>上次检查之后有改动。</translation>
    </message>
    <message>
        <source>Python files and notebooks</source>
        <translation>Python 文件和笔记本</translation>
    </message>
    <message>
        <source>Check a File</source>
        <translation>检查文件</translation>
    </message>
    <message>
        <source>Cell {number}</source>
        <translation>单元格 {number}</translation>
    </message>
    <message>
        <source>Verdicts</source>
        <translation>检查结果</translation>
    </message>
    <message>
        <source>Show an example</source>
        <translation>看一个例子</translation>
    </message>
    <message>
        <source>0 (no)</source>
        <translation>0（否）</translation>
    </message>
    <message>
        <source>1 (yes)</source>
        <translation>1（是）</translation>
    </message>
    <message>
        <source>no finite weight: only one class has it</source>
        <translation>权重无有限解：只在一个类别中出现</translation>
    </message>
    <message>
        <source>no finite weight: some points are separated</source>
        <translation>权重无有限解：部分点被完全分开</translation>
    </message>
    <message>
        <source>left out: it repeats {names}</source>
        <translation>已略去：与 {names} 重复</translation>
    </message>
    <message>
        <source>left out: the same for every point</source>
        <translation>已略去：所有点都相同</translation>
    </message>
    <message>
        <source>left out: no point has it</source>
        <translation>已略去：没有这样的点</translation>
    </message>
    <message>
        <source>That is without {names}, with which training shares this weight.</source>
        <translation>这是不含 {names} 的结果；训练时它们分摊这个权重。</translation>
    </message>
    <message>
        <source>The odds ratio of {names} means little alone: a feature&apos;s powers and products all change together.</source>
        <translation>{names} 的优势比单独看意义不大：特征的各次幂和乘积总是一起变化。</translation>
    </message>
    <message>
        <source>No finite weight is best for {names}: at some points a class&apos;s P heads for 0. The other estimates are the limit.</source>
        <translation>{names} 没有最优的有限权重：在一些点上，某个类别的 P 趋向 0。其他估计值是极限。</translation>
    </message>
    <message>
        <source>No finite weight is best for {names}: P heads for 0 or 1 at {count:,} of the points. The other estimates are the fit to the rest.</source>
        <translation>{names} 的最优权重不存在：有 {count:,} 个点的 P 趋向 0 或 1。其他估计值是对其余点的拟合。</translation>
    </message>
    <message>
        <source>The reference level {level} has only one class: choose another.</source>
        <translation>参照水平 {level} 只有一个类别：请另选一个。</translation>
    </message>
    <message>
        <source>The term {names} follows from {others}, so it adds nothing.</source>
        <translation>项 {names} 可由 {others} 算出，不提供新信息。</translation>
    </message>
    <message>
        <source>Every point has the same {names}.</source>
        <translation>所有点的 {names} 都相同。</translation>
    </message>
    <message>
        <source>No training point has {names}.</source>
        <translation>没有训练点满足 {names}。</translation>
    </message>
    <message>
        <source>The other estimates are those of the model without it.</source>
        <translation>其他估计值来自不含该项的模型。</translation>
    </message>
    <message>
        <source>feature</source>
        <translation>特征</translation>
    </message>
    <message>
        <source>weight, 95%: {interval}</source>
        <translation>权重 95% 区间：{interval}</translation>
    </message>
    <message>
        <source>No row has {rule}.</source>
        <translation>没有一行满足 {rule}。</translation>
    </message>
    <message>
        <source>“{name}” runs from {least} to {most}.</source>
        <translation>“{name}”的范围是 {least} 到 {most}。</translation>
    </message>
    <message>
        <source>“{text}” is no rule. Write a column, one of = != &lt; &lt;= &gt; &gt;=, and a value.</source>
        <translation>“{text}”不是规则。请依次写出列名、= != &lt; &lt;= &gt; &gt;= 之一和一个值。</translation>
    </message>
    <message>
        <source>The column “{name}” holds numbers, and “{value}” is not one.</source>
        <translation>“{name}”列是数值，而“{value}”不是数。</translation>
    </message>
    <message>
        <source>The column “{name}” holds text, so a rule on it takes = or ≠.</source>
        <translation>“{name}”列是文本，规则只能用 = 或 ≠。</translation>
    </message>
    <message>
        <source>Column</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Relation</source>
        <translation>关系</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>{name} gave no result.</source>
        <translation>{name} 没有给出结果。</translation>
    </message>
    <message>
        <source>{name} gives wrong numbers.</source>
        <translation>{name} 算出的数不对。</translation>
    </message>
    <message>
        <source>{name} is right, but still loops over the points.</source>
        <translation>{name} 是对的，但仍然在对各点循环。</translation>
    </message>
    <message>
        <source>{term} needs values above 0, and “{name}” is {value}{where}.</source>
        <translation>{term} 要求值大于 0，而“{name}”{where}是 {value}。</translation>
    </message>
    <message>
        <source>{term} has no value where “{name}” is {value}{where}.</source>
        <translation>“{name}”{where}是 {value}，此时 {term} 没有值。</translation>
    </message>
    <message>
        <source>{term} is too large where “{name}” is {value}{where}.</source>
        <translation>“{name}”{where}是 {value}，此时 {term} 太大。</translation>
    </message>
    <message>
        <source>The rows where {rule} have only one class; two are needed.</source>
        <translation>满足 {rule} 的行只有一个类别；需要两个。</translation>
    </message>
    <message>
        <source>The test file got its classes by the old rule. Remove it first, under Hold-out set.</source>
        <translation>测试文件的类别是按原来的规则确定的。请先在“验证集”中移除它。</translation>
    </message>
    <message>
        <source>Every row has {rule}, so it tells nothing.</source>
        <translation>每一行都满足 {rule}，所以它不提供任何信息。</translation>
    </message>
    <message>
        <source>{one} against the rest</source>
        <translation>{one} 对其余类别</translation>
    </message>
    <message>
        <source>{one} against {other}</source>
        <translation>{one} 对 {other}</translation>
    </message>
    <message>
        <source>No training point is of {names}, so its probability only falls towards 0.</source>
        <translation>没有训练点属于 {names}，所以它的概率只会趋向 0。</translation>
    </message>
    <message>
        <source>Separated from the rest: {names}. With no finite optimum, weights keep growing.</source>
        <translation>与其余类别完全分开：{names}。最优解不存在，权重会一直增大。</translation>
    </message>
    <message>
        <source>{name} never occurs where {level}, so no finite weight is best.</source>
        <translation>在 {level} 时从未出现 {name}，所以没有哪个有限的权重是最优的。</translation>
    </message>
    <message>
        <source>Some classes never overlap, so there is no finite optimum: weights keep growing.</source>
        <translation>有些类别互不重叠，所以最优解不存在：权重会一直增大。</translation>
    </message>
    <message>
        <source>Every row has {rule}, which leaves none to train on.</source>
        <translation>每一行都满足 {rule}，就没有可训练的行了。</translation>
    </message>
    <message>
        <source>Holding out {rule} leaves a class with no point to train on.</source>
        <translation>留出 {rule} 的行之后，有一个类别没有可训练的点。</translation>
    </message>
    <message>
        <source>Each row counts as often as its “{name}” says.</source>
        <translation>每一行按“{name}”列给出的次数计算。</translation>
    </message>
    <message>
        <source>Each row counts once. These columns are not used: {columns}.</source>
        <translation>每一行只算一次。未使用的列：{columns}。</translation>
    </message>
    <message>
        <source>A test table needs its labels, and this one has no column “{name}”.</source>
        <translation>测试表需要标签，但这张表没有“{name}”列。</translation>
    </message>
    <message>
        <source>“{value}” in the column “{name}” on line {line} is not one of the training table&apos;s classes: {classes}.</source>
        <translation>第 {line} 行“{name}”列的“{value}”不是训练表的类别之一：{classes}。</translation>
    </message>
    <message>
        <source>Training: {training:,}. Held out: {held:,}.</source>
        <translation>训练 {training:,} 个点，验证 {held:,} 个点。</translation>
    </message>
    <message>
        <source>leaving one out</source>
        <translation>留一法</translation>
    </message>
    <message>
        <source>{count:,} folds</source>
        <translation>{count:,} 折</translation>
    </message>
    <message>
        <source>In {count:,} of {folds:,} fits some or all points are separable, so there is no optimum and no cost. Those fits classify with a faint penalty. Any λ above 0 gives a cost.</source>
        <translation>{folds:,} 次拟合中有 {count:,} 次部分或全部点可分，最优解不存在，所以没有代价。这几次用极小的惩罚来分类。λ 大于 0 即可得到代价。</translation>
    </message>
    <message>
        <source>The optimum of some fits could not be found.</source>
        <translation>有几次拟合找不到最优解。</translation>
    </message>
    <message>
        <source>{term} has no value here</source>
        <translation>{term} 在此处没有值</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>应用</translation>
    </message>
    <message>
        <source>{count:,} of the {total:,} points have {rule}.</source>
        <translation>{total:,} 个点中有 {count:,} 个满足 {rule}。</translation>
    </message>
    <message>
        <source>Predict whether {name}</source>
        <translation>预测是否 {name}</translation>
    </message>
    <message>
        <source>The Label&apos;s Rule</source>
        <translation>标签的规则</translation>
    </message>
    <message>
        <source>Take its logarithm</source>
        <translation>取对数</translation>
    </message>
    <message>
        <source>Add a power…</source>
        <translation>添加乘方项…</translation>
    </message>
    <message>
        <source>Cut into bands…</source>
        <translation>分段…</translation>
    </message>
    <message>
        <source>Make a yes or no by a rule…</source>
        <translation>按规则转为是/否…</translation>
    </message>
    <message>
        <source>Only rows where…</source>
        <translation>只用满足条件的行…</translation>
    </message>
    <message>
        <source>{name} to the power</source>
        <translation>{name} 的幂次</translation>
    </message>
    <message>
        <source>Add a Power</source>
        <translation>添加乘方项</translation>
    </message>
    <message>
        <source>Cut {name} at</source>
        <translation>{name} 的分段点</translation>
    </message>
    <message>
        <source>Cut into Bands</source>
        <translation>分段</translation>
    </message>
    <message>
        <source>1 where {name}</source>
        <translation>取 1 的条件：{name}</translation>
    </message>
    <message>
        <source>A Yes or No by a Rule</source>
        <translation>按规则转为是/否</translation>
    </message>
    <message>
        <source>{count:,} of the {total:,} points stay in use.</source>
        <translation>{total:,} 个点中保留 {count:,} 个。</translation>
    </message>
    <message>
        <source>Only rows where {name}</source>
        <translation>只用这些行：{name}</translation>
    </message>
    <message>
        <source>Choose Rows</source>
        <translation>选择行</translation>
    </message>
    <message>
        <source>The model gets the term {term}.</source>
        <translation>模型将增加 {term} 这一项。</translation>
    </message>
    <message>
        <source>It is 1 for {count:,} of the {total:,} points.</source>
        <translation>{total:,} 个点中有 {count:,} 个取 1。</translation>
    </message>
    <message>
        <source>{band}: {count:,} points</source>
        <translation>{band}：{count:,} 个点</translation>
    </message>
    <message>
        <source>{name} in bands</source>
        <translation>{name}（分段）</translation>
    </message>
    <message>
        <source>{name} as it is</source>
        <translation>{name}（原值）</translation>
    </message>
    <message>
        <source>(with every term that holds it)</source>
        <translation>（连同所有含它的项）</translation>
    </message>
    <message>
        <source>The model without each feature:</source>
        <translation>逐个去掉特征后的模型：</translation>
    </message>
    <message>
        <source>Does the model fit?</source>
        <translation>模型拟合得好吗？</translation>
    </message>
    <message>
        <source>This holds only for a fit without a penalty. Set λ to 0.</source>
        <translation>这只适用于没有惩罚项的拟合。请把 λ 设为 0。</translation>
    </message>
    <message>
        <source>This holds for cross-entropy, not for squared error.</source>
        <translation>这适用于交叉熵，不适用于平方误差。</translation>
    </message>
    <message>
        <source>BIC {bic}   McFadden&apos;s R² {mcfadden}   Nagelkerke&apos;s R² {nagelkerke}</source>
        <translation>BIC {bic}   McFadden R² {mcfadden}   Nagelkerke R² {nagelkerke}</translation>
    </message>
    <message>
        <source>Deviance</source>
        <translation>偏差</translation>
    </message>
    <message>
        <source>Pearson&apos;s χ²</source>
        <translation>Pearson χ²</translation>
    </message>
    <message>
        <source>{name} {value} on {degrees:,} df</source>
        <translation>{name} {value}，自由度 {degrees:,}</translation>
    </message>
    <message>
        <source>How far the model falls short of fitting every row exactly.</source>
        <translation>模型与“精确拟合每一行”相差多少。</translation>
    </message>
    <message>
        <source>The squared gaps between observed and expected counts, scaled and summed.</source>
        <translation>观测频数与期望频数之差的平方，按方差缩放后求和。</translation>
    </message>
    <message>
        <source>Sorts the points by P into {groups} groups, and compares each group&apos;s count of class 1 with the count that the model expects.</source>
        <translation>按 P 把点分成 {groups} 组，比较每组中类别 1 的个数与模型期望的个数。</translation>
    </message>
    <message>
        <source>No test: the model gives too few different values of P.</source>
        <translation>无法检验：模型给出的不同 P 值太少。</translation>
    </message>
    <message>
        <source>No test: with a weight for every row, the model fits by construction.</source>
        <translation>无法检验：参数和行一样多，模型必然完全拟合。</translation>
    </message>
    <message>
        <source>Too few to trust p: {small:,} of the {count:,} expected counts are below 5.</source>
        <translation>频数太小，p 值不可信：{count:,} 个期望频数中有 {small:,} 个小于 5。</translation>
    </message>
    <message>
        <source>The model does not fit: chance would seldom leave such gaps. A feature, a power or an interaction may be missing.</source>
        <translation>模型拟合不佳：仅凭偶然很少会有这么大的差距。可能缺少某个特征、幂次或交互项。</translation>
    </message>
    <message>
        <source>The model fits, as far as this can tell: chance could leave such gaps.</source>
        <translation>就此检验而言，模型拟合良好：这样的差距可能只是偶然。</translation>
    </message>
    <message>
        <source>no test: rounding hides the optimum without it</source>
        <translation>无法检验：去掉它后，舍入误差掩盖了最优解</translation>
    </message>
    <message>
        <source>adds nothing: it is constant, or others repeat it</source>
        <translation>没有贡献：它是常数，或与其他项重复</translation>
    </message>
    <message>
        <source>Without {name} and every term that holds it, the deviance rises by {rise}.</source>
        <translation>去掉 {name} 及所有含它的项，偏差增加 {rise}。</translation>
    </message>
    <message>
        <source>Without {name}, the deviance rises by {rise}.</source>
        <translation>去掉 {name}，偏差增加 {rise}。</translation>
    </message>
    <message>
        <source>Chance would seldom do that, so it adds to the rest of the model.</source>
        <translation>仅凭偶然很少会这样，所以它在其余各项之外确有贡献。</translation>
    </message>
    <message>
        <source>Chance could do that, so these data do not show that the model needs it.</source>
        <translation>这可能只是偶然，所以这些数据不能说明模型需要它。</translation>
    </message>
    <message>
        <source>This view is for two classes.</source>
        <translation>此视图只用于两个类别。</translation>
    </message>
    <message>
        <source>Open a Test Table</source>
        <translation>打开测试表</translation>
    </message>
    <message>
        <source>Reading the test table…</source>
        <translation>正在读取测试表…</translation>
    </message>
    <message>
        <source>Standardised, with α = {alpha}, to train quickly. Checking homework?</source>
        <translation>为了训练得快，已标准化，α = {alpha}。要核对作业吗？</translation>
    </message>
    <message>
        <source>Textbook settings: raw values, α = {alpha}</source>
        <translation>教材设置：原始数值，α = {alpha}</translation>
    </message>
    <message>
        <source>P(y=1) at the optimum</source>
        <translation>最优解下的 P(y=1)</translation>
    </message>
    <message>
        <source>standardised residual</source>
        <translation>标准化残差</translation>
    </message>
    <message>
        <source>residual of the group</source>
        <translation>各组的残差</translation>
    </message>
    <message>
        <source>Chance keeps 95% in the band</source>
        <translation>若只是偶然，95% 落在色带内</translation>
    </message>
    <message>
        <source>observed {observed:,} of {trials:,}
expected {expected} ({share})</source>
        <translation>观测 {observed:,} / {trials:,}
期望 {expected}（{share}）</translation>
    </message>
    <message>
        <source>residual {value}</source>
        <translation>残差 {value}</translation>
    </message>
    <message>
        <source>On the training points.</source>
        <translation>基于训练点。</translation>
    </message>
    <message>
        <source>Softmax shares one probability among the classes. One against the rest trains a two-class model for each, so a place can be claimed by none, or by two.</source>
        <translation>Softmax 把总概率 1 分给各个类别。一对其余为每个类别各训练一个二分类模型，所以某处可能无类认领，也可能有两类同时认领。</translation>
    </message>
    <message>
        <source>no class claims</source>
        <translation>无类认领</translation>
    </message>
    <message>
        <source>two or more claim</source>
        <translation>多类认领</translation>
    </message>
    <message>
        <source>winner&apos;s lead</source>
        <translation>胜者的领先幅度</translation>
    </message>
    <message>
        <source>The weights as pictures</source>
        <translation>权重的图像</translation>
    </message>
    <message>
        <source>Pictures need a table whose features are the pixels of a square.</source>
        <translation>只有当表格的特征是一个正方形的像素时，才能画成图像。</translation>
    </message>
    <message>
        <source>%: this point&apos;s probability</source>
        <translation>%：该点的概率</translation>
    </message>
    <message>
        <source>%: recall on the training points</source>
        <translation>%：训练点上的召回率</translation>
    </message>
    <message>
        <source>ink counts against</source>
        <translation>此处有笔迹：反对</translation>
    </message>
    <message>
        <source>for</source>
        <translation>支持</translation>
    </message>
    <message>
        <source>{name}, {pixel}
weight {weight}
× its deviation = {effect}</source>
        <translation>{name}，{pixel}
权重 {weight}
× 其标准差 = {effect}</translation>
    </message>
</context>
<context>
    <name>QFileDialog</name>
    <message>
        <source>&amp;Look in:</source>
        <translation>查找范围(&amp;L)：</translation>
    </message>
    <message>
        <source>Files of &amp;type:</source>
        <translation>文件类型(&amp;T)：</translation>
    </message>
</context>
</TS>
